package quote

import (
	"cmp"
	"strconv"
	"time"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/words"
	"github.com/samber/lo"
)

// Rules 5 and 6.
func (q *quoting) chooseLines() {
	if q.claim.Exception.NoLines {
		return
	}
	bought := q.order.Everything()
	asked := q.claim.Lines
	if len(asked) == 0 {
		asked = bought
	}
	for _, id := range asked.Lines() {
		if bought[id] == 0 {
			q.escalate(UnknownLine, words.Of("quote.unknown_line", words.Args{
				"line": words.Plain(strconv.Quote(string(id))),
			}))
			return
		}
	}
	whole := q.order.Whole(asked)
	open := q.order.Unrefunded()
	if whole && q.removedUnpaid() {
		open.Take(q.order.RemovedUnits())
	}
	addOns := q.order.AddOns()
	askedAddOns := order.Units{}
	whereabouts := q.locate()
	for i, line := range q.order.Lines {
		units := min(asked[line.ID], open[line.ID])
		switch {
		case units <= 0:
		case addOns[line.ID] > 0:
			askedAddOns[line.ID] = units // no clause decides these: see addCharges
		default:
			q.chooseLine(i, units, whereabouts)
		}
		if q.Outcome != "" {
			return
		}
	}
	denied, clauses := q.Denied, q.Clauses // deny clears them
	switch {
	case len(q.Lines) > 0, len(askedAddOns) > 0 && q.claim.Exception.AddOns:
	case len(denied) == 0 && len(askedAddOns) > 0 && !whole:
		q.escalate(OnlyAddOns, words.Of("quote.only_add_ons", words.Args{
			"goods": words.Plain(q.order.List(askedAddOns)),
		}))
	case len(denied) == 0:
		q.deny(AlreadyRefunded, words.Of("quote.goods_refunded", nil))
	default:
		clause, _ := q.policy.Clause(denied[0].Clause)
		q.deny(PolicyDenies, q.text(clause))
		for _, line := range denied {
			clauses = lo.Uniq(append(clauses, line.Clause))
		}
		q.Denied, q.Clauses = denied, clauses
	}
}

// chooseLine decides some units of the order's line i.
func (q *quoting) chooseLine(i, units int, w whereabouts) {
	line := &q.order.Lines[i]
	quoted := Line{ID: line.ID, Name: line.Name(), Units: units}
	clause, problem := q.decide(&quoted, line, w)
	var then policy.Then
	switch {
	case problem == "" && clause.Then.Outcome == policy.Grant:
		then = clause.Then
	case q.claim.Exception.Override:
		// The goods still come first, unless the exception waives that too.
		// A unit with no state has left, and may well have arrived.
		waits := map[policy.State]policy.Wait{
			"":                    policy.ForReturn,
			policy.StateDelivered: policy.ForReturn,
			policy.StateInTransit: policy.ForIntercept,
		}
		then = policy.Then{WaitFor: waits[quoted.State]}
		if q.claim.Reason.GoodsNeverCame() {
			then.WaitFor = ""
		}
	case problem != "":
		q.escalateLine(line, problem)
		return
	case clause.Then.Outcome == policy.Deny:
		q.Denied = append(q.Denied, quoted)
		return
	default:
		q.escalate(ClauseEscalates, q.text(*clause))
		q.Clauses = []policy.ClauseID{clause.ID}
		return
	}
	q.addLine(quoted, i, then)
}

// addLine works out what some units of the order's line i are worth, and puts them on the receipt.
func (q *quoting) addLine(quoted Line, i int, then policy.Then) {
	line := &q.order.Lines[i]
	units := quoted.Units
	before := q.balance.Units[line.ID]
	slice := func(a money.Amount) money.Amount {
		return a.Part(before+units, line.Quantity) - a.Part(before, line.Quantity)
	}
	quoted.Price = money.Amount(units) * line.UnitPrice
	quoted.Worth = slice(q.paid[i])
	quoted.Tax = slice(q.order.AddedTax(line.Tax))
	quoted.Discount = quoted.Price + quoted.Tax - quoted.Worth
	if quoted.Discount < 0 {
		// A receipt shows no negative discount, so the difference goes to the tax.
		quoted.Tax -= quoted.Discount
		quoted.Discount = 0
	}
	quoted.TaxWithin = min(quoted.Worth, slice(line.Tax-q.order.AddedTax(line.Tax)))
	if before > 0 {
		q.Flags = lo.Uniq(append(q.Flags, SecondClaim))
	}
	if quoted.Clause != "" {
		q.Clauses = lo.Uniq(append(q.Clauses, quoted.Clause))
	}
	q.Lines = append(q.Lines, quoted)
	q.thens = append(q.thens, then)
}

// escalateLine ends the quote because no one clause decides a line.
func (q *quoting) escalateLine(line *order.Line, problem Cause) {
	goods := words.Plain(line.Name())
	shipment := q.Shipment // escalate clears it
	switch problem {
	case DeliveryUnknown:
		q.escalate(problem, words.Of("quote.delivery_unknown", words.Args{
			"shipment": words.Plain(shipment),
			"goods":    goods,
		}))
		q.Shipment = shipment
	case ParcelMisdated:
		parcel, _ := q.order.Shipment(shipment)
		q.escalate(problem, words.Of("quote.parcel_misdated", words.Args{
			"shipment": words.Plain(shipment),
			"goods":    goods,
			"dated":    q.misdated(&parcel),
		}))
		q.Shipment = shipment
	case LineRemoved:
		q.escalate(problem, words.Of("quote.line_removed", words.Args{"goods": goods}))
	case MixedClauses:
		q.escalate(problem, words.Of("quote.mixed_clauses", words.Args{"goods": goods}))
	default:
		q.escalate(problem, words.Of("quote.no_clause", words.Args{"goods": goods}))
	}
}

// whereabouts is where an order's units are.
type whereabouts struct {
	parcels    map[order.LineID][]*order.Shipment
	unshipped  order.Units
	removed    order.Units
	lastParcel time.Time
}

func (q *quoting) locate() whereabouts {
	w := whereabouts{parcels: map[order.LineID][]*order.Shipment{}, unshipped: q.order.Unshipped()}
	w.removed = q.order.RemovedUnits()
	for i := range q.order.Shipments {
		s := &q.order.Shipments[i]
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
func (q *quoting) decide(quoted *Line, line *order.Line, w whereabouts) (*policy.Clause, Cause) {
	base := policy.Unit{Order: q.order, Line: line, Reason: q.claim.Reason, Asked: q.claim.At, LastParcel: w.lastParcel}
	if w.removed[line.ID] > 0 || line.Removed == order.MaybeRemoved && !q.claim.Exception.Override {
		quoted.State = policy.StateUnshipped
		return nil, LineRemoved
	}
	var units []policy.Unit
	for _, shipment := range w.parcels[line.ID] {
		if !q.misdated(shipment).IsZero() {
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
			q.Flags = lo.Uniq(append(q.Flags, AssumedDelivery))
			return u, true
		}
	}
	if s.Status == order.Shipped && !q.claim.hasGoods() {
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
