package order

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// OwnParcel is what only our own record knows about new goods.
type OwnParcel struct {
	Ticket string `json:"ticket,omitempty"`
	Action string `json:"action,omitempty"`
	// Kept are the units whose old goods need not come back.
	Kept Units `json:"kept,omitempty"`
	// Goods says what was sent for each line.
	Goods map[LineID]Article `json:"goods,omitempty"`
}

// Article names one variant of a product.
type Article struct {
	Name string `json:"name"`
	SKU  string `json:"sku,omitempty"`
}

// SentPrefix begins the id of a parcel that this desk had sent.
const SentPrefix = "sent_"

func (id ShipmentID) isSent() bool { return strings.HasPrefix(string(id), SentPrefix) }

func replacing(s Shipment) bool { return len(s.Replaces) > 0 }

// WithSent is the snapshot with one more parcel of new goods, which we had sent when the order was as in before.
// If the source has reported that parcel since, the two are one.
func (o Order) WithSent(ours Shipment, before Statement) Order {
	i := slices.IndexFunc(o.Shipments, func(s Shipment) bool {
		isOld := slices.ContainsFunc(before.Facts, func(f Fact) bool {
			return f.Of == OfShipment && f.ID == string(s.ID)
		})
		return s.Own == nil && !isOld && maps.Equal(s.Replaces, ours.Replaces)
	})
	o.Shipments = slices.Clone(o.Shipments)
	if i < 0 {
		o.Shipments = append(o.Shipments, ours)
		return o
	}
	o.Shipments[i] = laterShipment(ours, o.Shipments[i])
	o.Shipments[i].ID = ours.ID
	return o
}

// CurrentParcels lists the parcels with only the units that nothing has replaced. They give each unit its state.
func (o Order) CurrentParcels() []Shipment {
	if !slices.ContainsFunc(o.Shipments, replacing) {
		return o.Shipments
	}
	later := filter(o.Shipments, replacing)
	slices.SortStableFunc(later, func(a, b Shipment) int {
		return cmp.Or(a.ShippedAt, a.DeliveredAt).Compare(cmp.Or(b.ShippedAt, b.DeliveredAt))
	})
	current := filter(o.Shipments, func(s Shipment) bool { return !replacing(s) })
	for _, parcel := range later {
		// A lost unit is the likeliest to have been replaced, and then the oldest.
		current = matchingFirst(current, func(s Shipment) bool { return s.Status == Lost })
		replaced := parcel.Replaces
		for i := range current {
			current[i].Lines = maps.Clone(current[i].Lines)
			replaced = current[i].Lines.Take(replaced)
		}
		current = append(current, parcel)
	}
	return filter(current, func(s Shipment) bool { return len(s.Lines) > 0 })
}

// Replaced counts how often each line's units have been exchanged or replaced.
func (o Order) Replaced() Units {
	units := Units{}
	for _, s := range o.Shipments {
		units.Add(s.Replaces)
	}
	return units
}

// Returnable is the most of each line that can come back: what was bought, and what was sent in its place.
func (o Order) Returnable() Units {
	units := o.Everything()
	units.Add(o.Replaced())
	return units
}

// Swapped counts the returned units that new goods account for, since a return satisfies only one remedy.
func (o Order) Swapped() Units { return swappedIn(o.Shipments) }

func swappedIn(parcels []Shipment) Units {
	units := Units{}
	for _, s := range parcels {
		if s.Own == nil {
			units.Add(s.Replaces)
		} else {
			units.Add(s.Replaces.Less(s.Own.Kept))
		}
	}
	return units
}

// Held is the variant of a line that the customer has now. That is the one which they ordered, unless we have
// exchanged it. It is not known if their units may be of different variants.
func (o Order) Held(line Line) (_ Article, known bool) {
	var held []Article
	for _, s := range o.CurrentParcels() {
		switch {
		case s.Lines[line.ID] == 0:
		case s.Own != nil:
			held = append(held, s.Own.Goods[line.ID])
		default:
			held = append(held, line.Article())
		}
	}
	held = slices.Compact(held)
	if len(held) == 1 {
		return held[0], true
	}
	return line.Article(), len(held) == 0
}

// Article names the line's goods as they were ordered.
func (l LineOf[M]) Article() Article { return Article{Name: l.Name(), SKU: l.SKU} }

// Outstanding counts the units that have had a remedy which called for their return, and that have not come back.
func (o Order) Outstanding() Units {
	b := o.Balance()
	units := b.Units.Less(b.Kept)
	units.Add(o.Swapped())
	return units.Less(o.Returned().Received)
}
