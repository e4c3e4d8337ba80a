package order

import (
	"cmp"
	"maps"
	"slices"
)

// mergeShipments adds the entered parcels to the source's. For a parcel in both, the later status wins.
func mergeShipments(o Order, entered []Shipment) []Shipment {
	if len(entered) == 0 {
		return o.Shipments
	}
	shipments, unshipped := slices.Clone(o.Shipments), o.Unshipped()
	for _, fact := range entered {
		if i := slices.IndexFunc(shipments, func(s Shipment) bool { return s.ID == fact.ID }); i >= 0 {
			// Units that the source has since added to the parcel are not what the person spoke of.
			added := shipments[i]
			added.ID += "+"
			added.Lines = maps.Clone(fact.Lines).Take(added.Lines)
			shipments[i].Lines = fact.Lines
			if len(added.Lines) > 0 {
				shipments = append(shipments, added)
			}
			shipments[i] = laterShipment(shipments[i], fact)
			continue
		}
		if fact.ID.isSent() {
			continue // it turned out never to have left
		}
		// Units that the source has since put in a parcel of its own leave this one.
		fact.Lines = maps.Clone(fact.Lines)
		since := unshipped.Take(fact.Lines)
		// If that is exactly one parcel, what was entered is about it.
		theirs := func(s Shipment) bool { return len(since) > 0 && maps.Equal(s.Lines, since) }
		if only := filter(shipments, theirs); len(only) == 1 && maps.Equal(o.shippedOf(since), since) {
			i, about := slices.IndexFunc(shipments, theirs), fact
			about.ID, about.Lines = only[0].ID, only[0].Lines
			shipments[i] = laterShipment(shipments[i], about)
		}
		fact.Lines.Take(since)
		if len(fact.Lines) > 0 {
			shipments = append(shipments, fact)
		}
	}
	return shipments
}

// shippedOf counts the units of some lines that are in the source's parcels.
func (o Order) shippedOf(lines Units) Units {
	shipped := Units{}
	for _, s := range o.Shipments {
		shipped.Add(s.Lines)
	}
	maps.DeleteFunc(shipped, func(line LineID, _ int) bool { return lines[line] == 0 })
	return shipped
}

// laterShipment is the one of the two that is further along, and on a tie b, completed from the other.
func laterShipment(a, b Shipment) Shipment {
	if isEarlier(shipmentStatuses, b.Status, a.Status) {
		a, b = b, a
	}
	if a.Lines.Covers(b.Lines) {
		b.Lines = a.Lines // a unit that has left never counts as unshipped again
	}
	b.Carrier, b.Tracking = cmp.Or(b.Carrier, a.Carrier), cmp.Or(b.Tracking, a.Tracking)
	b.ShippedAt, b.DeliveredAt = cmp.Or(b.ShippedAt, a.ShippedAt), cmp.Or(b.DeliveredAt, a.DeliveredAt)
	b.Own = cmp.Or(b.Own, a.Own)
	if !replacing(b) {
		b.Replaces = a.Replaces
	}
	return b
}

// mergeReturns counts a unit once, although both a person and the source may have recorded it.
func mergeReturns(reported, entered []Return) []Return {
	if len(entered) == 0 {
		return reported
	}
	returns, counted := slices.Clone(entered), Units{}
	for _, r := range entered {
		counted.Add(r.Lines)
	}
	for _, r := range reported {
		r.Lines = counted.Take(r.Lines)
		if len(r.Lines) > 0 {
			returns = append(returns, r)
		}
	}
	return returns
}
