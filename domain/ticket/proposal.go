package ticket

import (
	"cmp"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// Proposed is the proposal that stands for an order, with its units spelt out. A person's form starts with it,
// so that submitting the form unchanged asks for the same again. read is the request that the last run read, if any.
func (r *Record) Proposed(order order.Order, read *Edit) Edit {
	edit := *cmp.Or(r.Handling.Edit, read, &Edit{})
	stands := edit.Order == order.ID && !r.Handling.Spent
	if !stands {
		edit = Edit{Order: order.ID, Request: quote.Request{Reason: edit.Request.MainReason()}}
	}
	switch {
	case r.Why == GoodsCameBack && order.ID == r.OrderID:
		return Edit{Order: order.ID, Request: edit.Request.ForUnits(order, unpaidReturns(r).Received)}
	case !stands:
	case edit.Request.Reason.MoneyOnly() || edit.Excepted().NoLines:
		edit.Request.Lines = nil
	case len(edit.Request.Units()) == 0:
		edit.Request.Lines = order.Goods().Less(order.Balance().Units)
	}
	return edit
}

// Excepted is the edit's exception, which is zero if it makes none.
func (e Edit) Excepted() quote.Exception { return *cmp.Or(e.Exception, &quote.Exception{}) }

// Quote is what a policy gives for an edit on an order, as of this ticket. With no policy it is zero.
func (r *Record) Quote(p *policy.Policy, o order.Order, edit Edit) quote.Quote {
	if p == nil {
		return quote.Quote{}
	}
	return quote.For(p, o, quote.Claim{
		Request:   edit.Request,
		Exception: edit.Excepted(),
		Ticket:    string(r.Ticket.ID),
		At:        r.Ticket.ReceivedAt,
		Now:       r.Now,
		ByPerson:  true,
		HasPhoto:  r.Handling.HasPhoto,
		Scanned:   r.Scanned(),
		Gift:      r.GiftOrder() == o.ID,
	})
}
