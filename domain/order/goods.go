package order

import (
	"maps"
	"slices"
)

// Removal says that the shop edited a line out of its order, although the order's total still counts it.
type Removal string

// Removed is a line that will never ship. MaybeRemoved is one of which an export cannot tell.
const (
	Removed      Removal = "yes"
	MaybeRemoved Removal = "maybe"
)

var removals = []Removal{Removed, MaybeRemoved}

func (l LineOf[M]) ships() bool { return l.Ships == nil || *l.Ships }

// AddOns is the units of the lines that do not ship, such as parcel protection. In an order where nothing ships,
// such as one of e-books, those lines are the goods, and there are no add-ons.
func (o Order) AddOns() Units {
	units := Units{}
	if !slices.ContainsFunc(o.Lines, Line.ships) {
		return units
	}
	for _, line := range o.Lines {
		if !line.ships() {
			units[line.ID] = line.Quantity
		}
	}
	return units
}

// RemovedUnits is the units of the lines that were edited out. A line that is in a parcel was not.
func (o Order) RemovedUnits() Units {
	units := Units{}
	for _, line := range o.Lines {
		holdsIt := func(s Shipment) bool { return s.Lines[line.ID] > 0 }
		if line.Removed == Removed && !slices.ContainsFunc(o.Shipments, holdsIt) {
			units[line.ID] = line.Quantity
		}
	}
	return units
}

// Goods is every unit that the customer is to get: no add-on, and nothing that was edited out.
func (o Order) Goods() Units {
	units := o.Everything()
	units.Take(o.AddOns())
	units.Take(o.RemovedUnits())
	return units
}

// stillRemoved is fresh's lines, which may be from before an edit, without putting back what old had taken off.
func stillRemoved(old, fresh Order) []Line {
	removed, unshipped := old.RemovedUnits(), fresh.Unshipped()
	lines := slices.Clone(fresh.Lines)
	for i, line := range lines {
		if removed[line.ID] > 0 && unshipped[line.ID] == line.Quantity {
			lines[i].Removed = Removed
		}
	}
	return lines
}

// withoutLines copies the parcels without some lines, and leaves out a parcel that held nothing else.
func withoutLines(parcels []Shipment, lines Units) []Shipment {
	if len(lines) == 0 {
		return parcels
	}
	var kept []Shipment
	for _, parcel := range parcels {
		parcel.Lines = maps.Clone(parcel.Lines)
		maps.DeleteFunc(parcel.Lines, func(line LineID, _ int) bool { return lines[line] > 0 })
		if len(parcel.Lines) > 0 {
			kept = append(kept, parcel)
		}
	}
	return kept
}

// AnyDelivered reports whether any of the goods may have reached the customer.
func (o Order) AnyDelivered() bool {
	return slices.ContainsFunc(withoutLines(o.Shipments, o.AddOns()), func(s Shipment) bool {
		return s.Status == Delivered || s.Status == Shipped
	})
}
