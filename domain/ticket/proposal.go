package ticket

import (
	"cmp"
	"maps"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// Proposed is the proposal that stands for an order, with its units spelt out. A person's form starts with it,
// so that submitting the form unchanged asks for the same again. read is the request that the last run read, if any.
func (r *Record) Proposed(order order.Order, read *Edit) Edit {
	edit := *cmp.Or(r.Memory.Edit, read, &Edit{})
	switch {
	case r.Why == GoodsCameBack && order.ID == r.OrderID:
		request := quote.Request{Reason: edit.Request.Reason, Lines: r.UnpaidReturns().Received}
		return Edit{Order: order.ID, Request: request}
	case edit.Order != order.ID || r.Memory.Spent:
		return Edit{Order: order.ID, Request: quote.Request{Reason: edit.Request.Reason}}
	case edit.Request.Reason == policy.DuplicateCharge || edit.Excepted().NoLines:
		edit.Request.Lines = nil
	case len(edit.Request.Lines) == 0:
		edit.Request.Lines = order.Goods().Less(order.Balance().Units)
	}
	return edit
}

// Excepted is the edit's exception, which is zero if it makes none.
func (e Edit) Excepted() quote.Exception { return *cmp.Or(e.Exception, &quote.Exception{}) }

// Repeats reports whether an edit is the person's proposal that awaits approval already.
func (r *Record) Repeats(order order.Order, edit Edit) bool {
	if r.Memory.Edit == nil || r.Status != AwaitingApproval || r.Memory.Spent {
		return false
	}
	stored := r.Proposed(order, nil)
	return r.Memory.Edit.Order == edit.Order && stored.Note == edit.Note && stored.Excepted() == edit.Excepted() &&
		stored.Request.Reason == edit.Request.Reason && stored.Request.HasGoods == edit.Request.HasGoods &&
		maps.Equal(stored.Request.Lines, edit.Request.Lines)
}
