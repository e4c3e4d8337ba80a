package builtin

import (
	"slices"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/refund"
)

// readOrder finds the order: the stated one, else by number, else the only one, else by its goods or its state.
// It leaves the mentions of that order's goods in r.mentions.
func (r *reader) readOrder(orders []refund.Order) (refund.Order, bool) {
	names := namesOf(orders)
	references := r.references(names)
	for _, ref := range references {
		r.tokens[ref.from].script = symbol // so that it is not read again as a count or a size
	}
	candidates := r.numbered(orders, names, references)
	if len(candidates) > 1 {
		candidates = r.byGoods(candidates)
	}
	if len(candidates) > 1 {
		candidates = r.byState(candidates)
	}
	if len(candidates) != 1 {
		if len(orders) == 0 {
			r.unsure(noOrders)
		}
		r.unsure(whichOrder)
		return refund.Order{}, false
	}
	if r.Order = candidates[0].ID; r.Intent == agent.Refund {
		r.mentions = r.findMentions(candidates)
	}
	return candidates[0], true
}

// numbered narrows the orders to those that the ticket names. A number that is not the sender's leaves none.
func (r *reader) numbered(orders []refund.Order, names orderNames, references []reference) []refund.Order {
	if stated := r.ticket.Order; stated != "" {
		i := slices.IndexFunc(orders, func(o refund.Order) bool { return string(o.ID) == stated })
		if i < 0 {
			i = slices.IndexFunc(orders, func(o refund.Order) bool { return o.Named(stated) })
		}
		if i >= 0 {
			return orders[i : i+1]
		}
		// The gate says why a stated order cannot be read.
		r.Order = refund.OrderID(stated)
		r.unsure(unknownOrder)
		return nil
	}
	source := r.message
	if len(references) == 0 {
		r.aside.analyse()
		source, references = r.aside, slices.DeleteFunc(r.aside.references(names), func(ref reference) bool { return ref.order < 0 && !r.aside.introduced(ref.from) })
	}
	if len(references) == 0 {
		return orders
	}
	if slices.ContainsFunc(references, func(ref reference) bool { return ref.order < 0 }) {
		r.unsure(unknownOrder)
		return nil
	}
	differs := func(ref reference) bool { return ref.order != references[0].order }
	if source == r.message && slices.ContainsFunc(references, differs) {
		references = r.requested(references)
	}
	if len(references) == 0 || slices.ContainsFunc(references, differs) {
		return nil
	}
	order := orders[references[0].order]
	if source == r.message {
		r.mark(agent.TheOrder, references[0].span)
	}
	r.weighNumber(order, orders)
	return []refund.Order{order}
}

// requested drops the orders that are to be left alone.
func (r *reader) requested(references []reference) []reference {
	var wanted []reference
	for i, role := range r.roles(spansOf(references)) {
		if !role.spared() {
			wanted = append(wanted, references[i])
		}
	}
	return wanted
}

// weighNumber doubts a number when the goods that are asked about are in another order.
func (r *reader) weighNumber(order refund.Order, orders []refund.Order) {
	if len(orders) == 1 || r.Intent != agent.Refund {
		return
	}
	for _, m := range r.findMentions(orders) {
		if m.role.wanted() && m.solid && !slices.ContainsFunc(m.lines, func(l *entry) bool { return l.order == order.ID }) {
			r.unsure(otherGoods)
		}
	}
}

// byGoods keeps the orders that hold all the goods that the request is about.
func (r *reader) byGoods(orders []refund.Order) []refund.Order {
	mentions := r.findMentions(orders)
	about := filter(mentions, func(m mention) bool { return m.role.wanted() })
	if len(about) == 0 {
		about = filter(mentions, func(m mention) bool { return !m.role.spared() })
	}
	holding := func(orders []refund.Order, mentions []mention) []refund.Order {
		for _, m := range mentions {
			has := map[refund.OrderID]bool{}
			for _, l := range m.lines {
				has[l.order] = true
			}
			orders = filter(orders, func(o refund.Order) bool { return has[o.ID] })
		}
		return orders
	}
	orders = holding(orders, about)
	if narrower := holding(orders, mentions); len(orders) > 1 && len(narrower) == 1 && (len(about) == 0 || r.has(tagExcept, tagRest)) {
		orders = narrower
	}
	if len(orders) == 1 && len(about) > 0 && r.Intent != agent.Refund {
		r.mark(agent.TheOrder, about[0].span)
	}
	return orders
}

// byState tells orders apart by what the customer says has happened to theirs.
func (r *reader) byState(orders []refund.Order) []refund.Order {
	parcels := func(statuses ...refund.ShipmentStatus) func(refund.Order) bool {
		return func(o refund.Order) bool {
			return slices.ContainsFunc(o.Shipments, func(s refund.Shipment) bool { return slices.Contains(statuses, s.Status) })
		}
	}
	newest := slices.MaxFunc(orders, func(a, b refund.Order) int { return a.PlacedAt.Compare(b.PlacedAt) }).PlacedAt
	for _, hint := range []struct {
		tags []tag
		fits func(refund.Order) bool
	}{
		{[]tag{tagStatus, tagAwaiting}, func(o refund.Order) bool { return r.Intent != agent.RefundStatus || len(o.Refunds)+len(o.Returns) > 0 }},
		{[]tag{tagDuplicate}, func(o refund.Order) bool { return len(o.Payments) > 1 }},
		{[]tag{tagUnshipped}, func(o refund.Order) bool { return len(o.Unshipped()) > 0 }},
		{[]tag{tagLatest}, func(o refund.Order) bool { return o.PlacedAt.Equal(newest) }},
		{[]tag{tagNotReceived}, func(o refund.Order) bool { return len(o.Shipments) > 0 && !parcels(refund.Delivered)(o) }},
		{[]tag{tagDamaged, tagWrong}, parcels(refund.Delivered, refund.Shipped)},
	} {
		if said := r.affirmed(hint.tags...); len(said) > 0 {
			if orders = filter(orders, hint.fits); len(orders) == 1 {
				r.mark(agent.TheOrder, said[0].span)
				break
			}
		}
	}
	return orders
}
