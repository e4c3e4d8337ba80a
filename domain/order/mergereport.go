package order

import (
	"maps"
	"slices"
	"time"
)

// report is one reporter's list of refunds, with all that decides which of the known refunds it can hold.
type report struct {
	by   Reporter
	rows []Refund
	// order and facts are those of the merge.
	order Order
	facts Facts
	// fullyRefunded is set once the known refunds alone come to all that was captured.
	fullyRefunded bool
}

// chance says whether a row that fits a refund, and does not name it, is that refund.
type chance int

const (
	never chance = iota
	perhaps
	surely
)

// chanceOf says how likely this report is to list the refund, given where that was paid.
func (rep report) chanceOf(p Paid) chance {
	switch {
	case p.Unsent, p.Route == RouteOutside:
		return never
	case rep.by == ByShop && p.Via != "" && p.Via == rep.order.Source.Via:
		return never // the store names whatever its connector sent
	case rep.expects(p):
		return surely
	case rep.fullyRefunded && (p.Route == RouteProvider || p.Route == RouteUnrecorded):
		return surely // nothing is left to pay whatever the answer, so nobody is asked
	}
	return perhaps
}

// expects reports whether a new row of this report that fits the refund must be that refund.
func (rep report) expects(p Paid) bool {
	if rep.by == ByShop {
		// Whoever pays in the shop first checks that it shows no refund that we lack. That check is not trusted
		// if the export is dated before the payment, or if an earlier refund has failed and so changed the total.
		older := !rep.order.UpdatedAt.IsZero() && rep.order.UpdatedAt.Before(p.Began.Add(-clockSkew))
		failedSince := func(r Refund) bool { return !counts(r) && p.Before.amountOf(r.ID) > 0 }
		return p.Route == RouteShop && !older && !slices.ContainsFunc(rep.rows, failedSince)
	}
	reaches := p.Route == RouteShop || p.Route == RouteProvider && p.Via == ""
	return reaches && !p.guessed && p.Status == Succeeded && rep.providerReadAt(p.Payment).After(p.At)
}

// providerReadAt is when a payment's provider was last read, perhaps under the id that the payment had before.
func (rep report) providerReadAt(payment PaymentID) (at time.Time) {
	for id, provided := range rep.facts.Provided {
		if rep.order.currentPayment(id, provided.Of.Amount).ID == payment && provided.ReadAt.After(at) {
			at = provided.ReadAt
		}
	}
	return at
}

// mayBeTotal reports whether a row is from a file, and does not say what it was for.
func (rep report) mayBeTotal(r Refund) bool {
	return rep.by == ByShop && rep.order.Source.Via == "" && !r.Stated()
}

// divisible reports whether a row may be more than one refund. One that names its goods may have paid more for them
// than we did, but only a person can say so.
func (rep report) divisible(r Refund, c chance) bool {
	return rep.mayBeTotal(r) || len(r.Lines) > 0 && c == perhaps
}

// answer is a person's latest answer on whether a row holds a refund.
// It no longer counts if the refund was paid again by hand after it.
func (rep report) answer(p Paid, row RefundID) (Answer, bool) {
	for _, a := range slices.Backward(rep.facts.answers) {
		outdated := p.Via == "" && a.at.Before(p.At)
		if a.Reporter == rep.by && a.Row == row && a.Refund == p.ID && !outdated {
			return a, true
		}
	}
	return Answer{}, false
}

// floors is how much of each row cannot be the refund: it was reported earlier, or a person has answered for it.
// For a sure match, amounts that may have been reported earlier are excluded too.
func (rep report) floors(p Paid, c chance) ReportedAmounts {
	floors := ReportedAmounts{}
	var renamed, early ReportedAmounts
	if c == surely {
		renamed = p.Before.Under(rep.order)
		early = rep.facts.Early[p.ID].Under(rep.order)
	}
	for _, r := range rep.rows {
		floors[r.ID] = max(p.Before.amountOf(r.ID), renamed[r.ID])
		if rep.by == ByShop {
			floors[r.ID] = max(floors[r.ID], early[r.ID])
		}
		if a, given := rep.answer(p, r.ID); given {
			floors[r.ID] = max(floors[r.ID], a.Stood)
		}
	}
	return floors
}

// explained is a refund with the purpose that a person gave to all of it, if they did.
func (f Facts) explained(r Refund) Refund {
	if parts := explain([]Refund{r}, f.Explanations); len(parts) == 1 {
		return parts[0]
	}
	return r
}

// mayBeIn reports whether a row could be the refund, leaving aside its amount and payment.
func (p Paid) mayBeIn(r Refund) bool {
	byConnector := p.Repaid && r.Action == p.Action
	purposeFits := !r.Stated() || !p.Stated() || samePurpose(r.PurposeOf, p.PurposeOf)
	return !byConnector && sameMeans(r, p.Refund) && purposeFits
}

func samePurpose(a, b Purpose) bool {
	return a.Kind == b.Kind && maps.Equal(a.Lines, b.Lines) && a.Overcharge == b.Overcharge
}
