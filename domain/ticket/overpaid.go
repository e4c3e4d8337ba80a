package ticket

import "github.com/refundry/refundry/domain/refund"

// overpaid finds an order that has had more back than it paid, with a refund of ours among that.
// A disputed payment counts as taken back by the bank.
func (o *Order) overpaid() []Difference {
	order := o.Merged()
	var latest refund.Refund
	var ours, others refund.Amount
	for _, r := range order.Refunds {
		switch {
		case r.Own != nil && r.Status == refund.Succeeded:
			latest = r
			ours += r.Amount
		case r.Own == nil && r.Status != refund.Failed:
			others += r.Amount
		}
	}
	for _, d := range order.Doubts {
		// No provider pays back more than it took, and a shop's past is asked about only where a ticket needs it.
		if d.Route == refund.RouteProvider || d.Route == refund.RouteUnrecorded {
			others -= d.Amount
		}
	}
	if ours == 0 || ours+others <= order.Balance().Captured {
		return nil
	}
	latest.Amount = ours
	return []Difference{{Kind: Overpaid, Payment: latest.Payment, Ours: latest, Theirs: refund.Refund{Amount: others}}}
}

// paidOnHold finds the refunds that a person recorded as paid while they were on hold.
func (o *Order) paidOnHold() []Difference {
	var all []Difference
	for _, action := range o.Actions {
		for i, step := range action.Progress {
			if action.Kind == Refund && step.State == Succeeded && step.Despite != "" {
				ours := action.tender(i).Refund
				all = append(all, Difference{Kind: PaidOnHold, Payment: ours.Payment, Ours: ours, Hold: step.Despite})
			}
		}
	}
	return all
}
