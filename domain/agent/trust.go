package agent

import (
	"context"
	"maps"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
)

// readAgain has the built-in reader read a ticket that a model has read, and reports whether the two agree.
// It starts from the evidence alone. The Checker sees the model's reading, so it does not count as a second reader.
func (a Agent) readAgain(ctx context.Context, first *run) bool {
	if !a.Consults(first.Evidence) || first.Outage != nil || first.Proposal.Doubt != "" {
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
	sameUnits := maps.Equal(a.Request.Lines, b.Request.Lines) ||
		order.Whole(a.Request.Lines) && order.Whole(b.Request.Lines)
	return sameUnits && a.Request.Reason == b.Request.Reason && a.Amount == b.Amount
}
