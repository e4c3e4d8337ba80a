package order

// Merge makes one order of a source's snapshot, the facts that people entered, and our own refunds.
func Merge(snapshot Order, facts Facts, own []Paid) Order {
	facts = facts.withTyped()
	o := snapshot
	o.Shipments = mergeShipments(o, facts.Shipments)
	o.Shipments = mergeShipments(o, facts.typedParcels)
	o.Returns = mergeReturns(o.Returns, facts.Returns)
	o.Returns = mergeReturns(o.Returns, facts.typedReturns)
	o.Payments = mergePayments(o.Payments, facts)
	o.Refunds, o.Doubts = mergeRefunds(snapshot, facts, own)
	return o
}

func mergePayments(reported []Payment, facts Facts) []Payment {
	if len(facts.Payments)+len(facts.Provided) == 0 {
		return reported
	}
	payments := make([]Payment, len(reported))
	for i, p := range reported {
		p = facts.ProvidedFor(p).applyTo(p)
		if change := facts.Payments[p.ID]; change.From == p.Status || change.To == Disputed {
			p.Status = change.To
		}
		payments[i] = p
	}
	return payments
}
