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
	// exhausted is set once the known refunds alone come to all that was captured.
	fullyRefunded bool
}

// chance says whether a row that fits a refund, and does not name it, is that refund.
type chance int

const (
	never chance = iota
	perhaps
	surely
)

// holds follows the refund's route.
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

// expects reports whether the refund must be in this report, if any refund that is new to us is.
func (rep report) expects(p Paid) bool {
	if rep.by == ByShop {
		// An export that is older than the payment has no refund that is new to us: the payer looked at the shop.
		// If its date says otherwise, they looked at too little, and so they did if a failure had changed the total.
		older := !rep.order.UpdatedAt.IsZero() && rep.order.UpdatedAt.Before(p.Began.Add(-clockSkew))
		failure := slices.ContainsFunc(rep.rows, func(r Refund) bool { return !counts(r) && p.Before.amountOf(r.ID) > 0 })
		return p.Route == RouteShop && !older && !failure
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

// answer is the last word on whether a row holds a refund. One that a person has paid again since is another refund.
func (rep report) answer(p Paid, row RefundID) (Answer, bool) {
	for _, a := range slices.Backward(rep.facts.answers) {
		outdated := p.Via == "" && a.at.Before(p.At)
		if a.Reporter == rep.by && a.Row == row && a.Refund == p.ID && !outdated {
			return a, true
		}
	}
	return Answer{}, false
}

// floors is how much of each row cannot be the refund or, to be sure that it is, must be passed over.
func (rep report) floors(p Paid, c chance) Standing {
	floors := Standing{}
	var renamed, early Standing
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

// mayBeIn reports whether nothing but its amount and payment could tell a row from the refund.
func (p Paid) mayBeIn(r Refund) bool {
	connectors := p.Repaid && r.Action == p.Action
	return !connectors && (!r.Stated() || !p.Stated() || samePurpose(r.PurposeOf, p.PurposeOf))
}

func samePurpose(a, b Purpose) bool {
	return maps.Equal(a.Lines, b.Lines) && a.Overcharge == b.Overcharge
}
