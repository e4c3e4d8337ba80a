package quote

import (
	"cmp"
	"maps"
	"time"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/words"
)

// whereabouts is where an order's units are, and what those that are asked for are worth.
type whereabouts struct {
	parcels    map[order.LineID][]*order.Shipment
	unshipped  order.Units
	removed    order.Units
	lastParcel time.Time
	worth      money.Amount
}

func (q *quoting) locate(asked []grant) whereabouts {
	w := whereabouts{parcels: map[order.LineID][]*order.Shipment{}, unshipped: q.order.Unshipped()}
	w.removed = q.order.RemovedUnits()
	before := maps.Clone(q.balance.Units)
	for _, g := range asked {
		w.worth += order.WorthOf(q.order.Lines[g.index], q.paid[g.index], before[g.Line], g.Quantity)
		before[g.Line] += g.Quantity
	}
	parcels := q.order.CurrentParcels()
	for i := range parcels {
		s := &parcels[i]
		for line := range s.Lines {
			w.parcels[line] = append(w.parcels[line], s)
		}
		arrived := s.DeliveredAt
		if s.Status == order.InTransit {
			arrived = q.claim.At
		}
		if arrived.After(w.lastParcel) {
			w.lastParcel = arrived
		}
	}
	return w
}

// decide finds the one clause that all of a line's units meet, and notes it on quoted.
func (q *quoting) decide(quoted *Line, line *order.Line, reason policy.Reason, w whereabouts) (*policy.Clause, Cause) {
	base := policy.Unit{
		Order: q.order, Line: line, Reason: reason, Asked: q.claim.At, Worth: w.worth, LastParcel: w.lastParcel,
	}
	if w.removed[line.ID] > 0 || line.Removed == order.MaybeRemoved && !q.claim.Exception.Override {
		quoted.State = policy.StateUnshipped
		return nil, LineRemoved
	}
	var units []policy.Unit
	for _, shipment := range w.parcels[line.ID] {
		if !q.misdated(shipment, reason).IsZero() {
			q.Shipment = shipment.ID
			return nil, ParcelMisdated
		}
		u, known := q.withShipment(base, shipment)
		if !known {
			q.Shipment = shipment.ID
			return nil, DeliveryUnknown
		}
		units = append(units, u)
	}
	if w.unshipped[line.ID] > 0 {
		base.State = policy.StateUnshipped
		units = append(units, base)
	}
	first := units[0]
	clause := q.policy.Match(first)
	quoted.State = first.State
	for _, u := range units[1:] {
		if q.policy.Match(u) != clause {
			return nil, MixedClauses
		}
	}
	if clause == nil {
		return nil, NoClause
	}
	quoted.Clause = clause.ID
	if !first.Delivered.IsZero() {
		start := q.policy.FirstDay(clause.When, first)
		quoted.Window = &Window{Day: int(max(0, q.policy.DayOf(q.claim.At)-start))}
		if clause.When.WithinDays != nil {
			quoted.Window.Of = new(int(q.policy.LastDay(clause.When, first) - start))
		}
	}
	return clause, ""
}

// withShipment gives a unit the state of its shipment, where that can be known.
func (q *quoting) withShipment(u policy.Unit, s *order.Shipment) (_ policy.Unit, known bool) {
	u.State, u.Delivered = policy.StateDelivered, s.DeliveredAt
	switch {
	case s.Status == order.InTransit || s.Status == order.Intercepted:
		u.State, u.Delivered = policy.StateInTransit, time.Time{}
		return u, true
	case s.Status == order.Lost:
		u.State, u.Delivered = policy.StateLost, time.Time{}
		return u, true
	case s.Status == order.Delivered && !s.DeliveredAt.IsZero():
		return u, true
	}
	if days := q.policy.AssumeDeliveredAfterDays; s.Status == order.Shipped && days != nil && !s.ShippedAt.IsZero() {
		u.Delivered = s.ShippedAt.Add(time.Duration(*days) * 24 * time.Hour)
		if !u.Delivered.After(u.Asked) {
			q.flag(AssumedDelivery)
			return u, true
		}
	}
	if s.Status == order.Shipped && !q.claim.hasGoods(u.Reason) {
		return u, false
	}
	// It arrived on some day between leaving and the ticket. If both ends meet one clause, no date is needed.
	latest := u
	u.Delivered, latest.Delivered = cmp.Or(s.ShippedAt, q.order.PlacedAt), u.Asked
	return u, q.policy.Match(u) == q.policy.Match(latest)
}

// text is a clause's text as a quote's Detail gives it.
func (q *quoting) text(c policy.Clause) words.Text {
	return words.Plain(q.policy.Text(c, policy.Audience{Currency: q.Currency}))
}
