package ticket

import (
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// overpaid finds an order that has had more back than it paid, with a refund of ours among that.
// A disputed payment counts as taken back by the bank.
func (o *Order) overpaid() []Difference {
	ord := o.Merged()
	var latest order.Refund
	var ours, others money.Amount
	for _, r := range ord.Refunds {
		switch {
		case r.Own != nil && r.Status == order.Succeeded:
			latest = r
			ours += r.Amount
		case r.Own == nil && r.Status != order.Failed:
			others += r.Amount
		}
	}
	for _, d := range ord.Doubts {
		// A provider never pays back more than it took. Doubts about old refunds wait until a ticket needs the answer.
		if d.Route == order.RouteProvider || d.Route == order.RouteUnrecorded {
			others -= d.Amount
		}
	}
	if ours == 0 || ours+others <= ord.Balance().Captured {
		return nil
	}
	latest.Amount = ours
	return []Difference{{Kind: Overpaid, Payment: latest.Payment, Ours: latest, Theirs: order.Refund{Amount: others}}}
}

// paidOnHold finds the remedies that a person recorded as paid while they were on hold.
func (o *Order) paidOnHold() []Difference {
	var all []Difference
	for _, action := range o.Actions {
		for i, step := range action.Progress {
			if args := action.Steps[i]; args.Means() != "" && step.State == Succeeded && step.Despite != "" {
				ours := order.Refund{
					ID: order.RefundID(args.Key), Action: string(action.ID), Payment: args.Payment,
					Status: order.Succeeded, Amount: args.Amount, Own: &order.Own{Ticket: string(action.Ticket)},
				}
				all = append(all, Difference{
					Kind: PaidOnHold, Payment: ours.Payment, Ours: ours, Hold: step.Despite, Reference: step.Reference,
				})
			}
		}
	}
	return all
}
