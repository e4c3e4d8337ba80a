package refund

import "slices"

// Merge makes one order of a source's snapshot, the facts that people entered, and our own refunds.
func Merge(snapshot Order, facts Facts, own []Paid) Order {
	facts = facts.withTyped()
	o := snapshot
	o.Shipments = mergeShipments(o, facts.Shipments)
	o.Shipments = mergeShipments(o, facts.typedParcels)
	o.Returns = mergeReturns(o.Returns, facts.Returns)
	o.Returns = mergeReturns(o.Returns, facts.typedReturns)
	o.Payments = mergePayments(o.Payments, facts)
	o.Refunds = mergeRefunds(snapshot, facts, own)
	return o
}

func mergePayments(reported []Payment, facts Facts) []Payment {
	if len(facts.Payments)+len(facts.Provided) == 0 {
		return reported
	}
	payments := make([]Payment, len(reported))
	for i, p := range reported {
		p = facts.ProvidedFor(p).over(p)
		if change := facts.Payments[p.ID]; change.From == p.Status || change.To == Disputed {
			p.Status = change.To
		}
		payments[i] = p
	}
	return payments
}

// mergeRefunds lists what the source and the providers report beyond the refunds that we know at first hand, and then those.
func mergeRefunds(snapshot Order, facts Facts, own []Paid) []Refund {
	known, source, providers := sight(snapshot, facts, own)
	refunds := countOnce(explain(source, facts.Explanations), explain(providers, facts.Explanations))
	for _, paid := range known {
		refunds = append(refunds, explain([]Refund{paid.Refund}, facts.Explanations)...)
	}
	// Once a ticket's own refund has taken an advance into account, the advance only lowers the cap, as goodwill does.
	for i, r := range refunds {
		if paid, taken := find(own, func(p Paid) bool { return p.Own.Ticket == r.Against }); r.Against != "" && taken {
			refunds[i].Goodwill, refunds[i].Overcharge = true, paid.Overcharge
		}
	}
	return refunds
}

// Sighting is a refund that we know at first hand, and the rows that report it. Where none does, that row is zero.
type Sighting struct {
	Paid
	Source, Provider Refund
}

// Sightings says where Merge finds each refund that we know at first hand.
func Sightings(snapshot Order, facts Facts, own []Paid) []Sighting {
	known, _, _ := sight(snapshot, facts.withTyped(), own)
	return known
}

// sight also returns what is left of each report.
func sight(o Order, facts Facts, own []Paid) (sightings []Sighting, source, providers []Refund) {
	// A refund that was entered from the provider's list may turn out to be one of ours.
	entered := those(facts.Refunds, func(entered Paid) bool {
		return entered.Reference == "" || !slices.ContainsFunc(own, func(p Paid) bool { return p.Reference == entered.Reference })
	})
	known := slices.Concat(entered, own)
	listed, provided := facts.reportOf(o.Refunds, o.Source.Via == ""), facts.reportOf(facts.providedRefunds(o), false)
	for i := range known {
		known[i].Before = known[i].Before.Under(o)
	}
	known = o.placed(known, listed, provided)
	inSource, source := listed.match(known)
	for i, row := range inSource {
		if row.ID != "" && known[i].guessed {
			known[i].Payment, known[i].guessed = row.Payment, false
		}
	}
	inProvided, providers := provided.match(known)
	for i, paid := range known {
		sightings = append(sightings, Sighting{paid, inSource[i], inProvided[i]})
	}
	return sightings, source, providers
}

// countOnce adds the providers' refunds to the source's. Both may report the same money under different ids,
// so each payment's larger total stands, made up first of the rows that say what they were for.
func countOnce(source, providers []Refund) []Refund {
	if providers = those(providers, counts); len(providers) == 0 {
		return source
	}
	left, bySource := refundedTo(providers), refundedTo(source)
	for payment, amount := range bySource {
		left[payment] = max(left[payment], amount)
	}
	// A refund that both explain must not fill the total twice, and so hide one that nobody has explained.
	var told []Paid
	for _, r := range source {
		told = append(told, Paid{Refund: r, Reference: r.ID})
	}
	same, untold := report{rows: providers}.match(told)
	for i, r := range same {
		// What a person said of the provider's row still holds once the source reports that money too.
		if r.Stated() && !source[i].Stated() && r.Amount == source[i].Amount {
			source[i] = r
		}
	}
	rows, out := slices.Concat(those(source, counts), untold), slices.DeleteFunc(source, counts)
	for _, r := range first(rows, Refund.Stated) {
		if r.Amount = min(r.Amount, left[r.Payment]); r.Amount > 0 {
			out, left[r.Payment] = append(out, r), left[r.Payment]-r.Amount
		}
	}
	return out
}
