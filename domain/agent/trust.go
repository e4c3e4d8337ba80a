package agent

import (
	"context"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
)

// readAgain has the built-in reader read a ticket that a model has read, and reports whether the two agree.
// It starts from the evidence alone. The Checker sees the model's reading, so it does not count as a second reader.
func (a Agent) readAgain(ctx context.Context, first *run) bool {
	if a.Fallback == nil || !a.Consults(first.Evidence) || first.Outage != nil || first.Proposal.Doubt != "" {
		return false
	}
	order, found := first.readable(first.Proposal.Order)
	if !found {
		return false
	}
	second := &run{Evidence: first.Evidence}
	proposal, err := a.Fallback.Propose(ctx, Tools{second, gate.Maker}, Task{Ticket: first.Ticket, Round: 1})
	return err == nil && alike(order, first.Proposal, proposal)
}

func alike(order order.Order, a, b Proposal) bool {
	if a.Intent != b.Intent || a.Order != b.Order || b.Doubt != "" {
		return false
	}
	if a.Intent != Refund {
		return true
	}
	return lo.ElementsMatch(goodsAsked(order, a.Request), goodsAsked(order, b.Request)) &&
		a.Request.MainReason() == b.Request.MainReason() && a.Amount == b.Amount
}

// goodsAsked lists a request's items, without what two readers may word differently and without the add-ons of a
// whole order.
func goodsAsked(o order.Order, request quote.Request) []quote.Item {
	whole := o.Whole(request.Units())
	return lo.FilterMap(request.ItemsOn(o), func(item quote.Item, _ int) (quote.Item, bool) {
		item.Detail = ""
		return item, !whole || o.AddOns()[item.Line] == 0
	})
}
