package ticket

import (
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
)

// VoidProposed asks finance to approve cancelling the whole order, and releasing its payments.
type VoidProposed struct {
	By shop.UserID
	// Request is what the last run read.
	Request quote.Request
	Writer  notice.Writer
}

func (e VoidProposed) apply(r *Record) error {
	if err := takeOver(r, e.By); err != nil {
		return err
	}
	if err := r.Allows().Void(); err != nil {
		return err
	}
	if !e.Request.Cancels(r.Order.Snapshot) {
		return fault.Conflict.Errorf("The customer asks for only part of the order, or for none of it. " +
			"Edit it in the shop, and capture the right amount.")
	}
	merged := r.Order.Merged()
	q := quote.Quote{Outcome: policy.Grant, Currency: merged.Currency}
	for _, p := range merged.Payments {
		if p.Status == order.Authorized {
			q.Amount += p.Amount
			q.Tenders = append(q.Tenders, order.Tender{Payment: p.ID, Method: p.Method, Amount: p.Amount})
		}
	}
	addEditor(r, e.By)
	r.Summary.note(q)
	r.Summary.Currency = q.Currency
	steps := append(cancelSteps(merged.Everything()), tenderSteps(gate.VoidPayment, q)...)
	args := Args{Kind: Void, Quote: q, Steps: steps}
	_, err := request(r, e.By, args, write(r, e.Writer, Void.Spec().Tells, notice.Facts{Quote: q}))
	return err
}

// GoodsStopAsked cancels the unshipped lines of a draft ahead of its money, on support's own approval.
type GoodsStopAsked struct{ By shop.UserID }

func (e GoodsStopAsked) apply(r *Record) error {
	if policyOutdated(r) {
		return fault.Conflict.Errorf("A new policy was just published, " +
			"and this ticket is about to be investigated again. Try again in a moment.")
	}
	units := r.Allows().GoodsToStop()
	if len(units) == 0 {
		return fault.Conflict.Errorf("There are no goods to stop: " +
			"they have left or are stopped, or the ticket is only a draft.")
	}
	steps := cancelSteps(units)
	action, err := request(r, e.By, Args{Kind: StopGoods, Policy: r.Handling.SeenPolicy, Steps: steps}, "")
	if err != nil {
		return err
	}
	approve(r, action, e.By)
	return nil
}
