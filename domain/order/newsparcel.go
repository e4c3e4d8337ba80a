package order

import (
	"maps"
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/sha"
)

// shipments adds news of a parcel to the shipments that were entered for the merged order o.
func (n GoodsNews) shipments(o Order, entered []Shipment, status ShipmentStatus, units Units) ([]Shipment, error) {
	record := func(fact Shipment) {
		if i := slices.IndexFunc(entered, func(s Shipment) bool { return s.ID == fact.ID }); i >= 0 {
			entered[i] = fact
		} else {
			entered = append(entered, fact)
		}
	}
	named := filter(o.Shipments, func(s Shipment) bool {
		return s.ID == n.Shipment || n.Tracking != "" && normalized(s.Tracking) == normalized(n.Tracking)
	})
	if slices.ContainsFunc(named, n.contradicts) {
		return nil, fault.Invalid.Errorf("shipment %s has another tracking number", n.Shipment)
	}
	held := Units{}
	for _, s := range named {
		held.Add(s.Lines)
		record(n.updated(s, status))
	}
	rest := held.Take(units)
	lags := func(s Shipment) bool { return isEarlier(shipmentStatuses, s.Status, status) }
	// If every unit is that far along already, it does not matter which parcel is meant.
	late := len(o.Shipments) > 1 && n.Tracking == "" && len(o.Unshipped()) == 0 &&
		!slices.ContainsFunc(o.Shipments, lags)
	if len(rest) == 0 && (len(named) > 0 || late) {
		return entered, nil
	}
	parcel, err := n.parcelOf(o, named, status, rest)
	if err != nil {
		return nil, err
	}
	// A source may know several parcels as one. Merge calls what is left of it by its id and a "+".
	left := parcel
	left.ID, left.Lines = parcel.ID+"+", maps.Clone(rest).Take(parcel.Lines)
	if len(rest) == 0 || len(left.Lines) == 0 {
		record(n.updated(parcel, status))
		return entered, nil
	}
	if _, divided := o.Shipment(left.ID); divided {
		return nil, fault.Invalid.Errorf(
			"shipment %s holds more than these lines; record this on the ticket", parcel.ID)
	}
	parcel.Lines = rest
	record(n.updated(parcel, status))
	record(left)
	return entered, nil
}

func (n GoodsNews) contradicts(s Shipment) bool {
	return n.Tracking != "" && s.Tracking != "" && normalized(s.Tracking) != normalized(n.Tracking)
}

// parcelOf finds the one parcel that can hold units, among those that the news does not name. It may be a new one.
func (n GoodsNews) parcelOf(o Order, named []Shipment, status ShipmentStatus, units Units) (Shipment, error) {
	possible := filter(o.Shipments, func(s Shipment) bool {
		isNamed := slices.ContainsFunc(named, func(other Shipment) bool { return other.ID == s.ID })
		return !n.contradicts(s) && s.Lines.Covers(units) && !isNamed
	})
	unshipped := o.Unshipped()
	// News without lines may be about all that has not shipped. But a lost or intercepted parcel is not taken for an
	// order of several units, so that nobody is refunded for everything on the news of one parcel.
	wholeOrder := len(o.Shipments) == 0 && status != Lost && status != Intercepted
	lastUnit := len(possible) == 0 && unshipped.count() == 1
	if len(units) == 0 && (wholeOrder || lastUnit) {
		units = unshipped
	}
	switch fresh := len(units) > 0 && unshipped.Covers(units); {
	case len(possible) == 1 && (!fresh || n.Tracking == "" && n.Shipment == ""):
		return possible[0], nil
	case len(possible) > 0:
		return Shipment{}, fault.Invalid.Errorf(
			"this could be more than one of the order's parcels; give the shipment's id, or its lines")
	case fresh:
		id := n.Shipment
		if id == "" || len(named) > 0 {
			id = ShipmentID("shp_" + sha.Of([]byte(n.Key()))[:8])
		}
		return Shipment{ID: id, Status: status, Lines: units}, nil
	case len(units) == 0 && len(unshipped) > 0:
		return Shipment{}, fault.Invalid.Errorf("the order has no such parcel yet; say which lines it holds")
	}
	return Shipment{}, fault.Invalid.Errorf("the order has no such parcel, and these goods are in others")
}

// updated applies the news to a parcel. What was known is kept, unless the news is further along.
func (n GoodsNews) updated(s Shipment, status ShipmentStatus) Shipment {
	told := Shipment{ID: s.ID, Status: status, Lines: s.Lines, Carrier: n.Carrier, Tracking: n.Tracking}
	switch status {
	case Shipped:
		told.ShippedAt = n.At
	case Delivered:
		told.DeliveredAt = n.At
	}
	return laterShipment(told, s)
}
