package builtin

import (
	"slices"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
)

// readOrder finds the order: the stated one, else by number, else the only one, else by its goods or its state.
// It leaves the mentions of that order's goods in r.mentions.
func (r *reader) readOrder(orders []order.Order) (order.Order, bool) {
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
		return order.Order{}, false
	}
	if r.Order = candidates[0].ID; r.Intent == agent.Refund {
		r.mentions = r.findMentions(candidates)
	}
	return candidates[0], true
}

// numbered narrows the orders to those that the ticket names. A number that is not the sender's leaves none.
func (r *reader) numbered(orders []order.Order, names orderNames, references []reference) []order.Order {
	if stated := r.ticket.Order; stated != "" {
		i := slices.IndexFunc(orders, func(o order.Order) bool { return string(o.ID) == stated })
		if i < 0 {
			i = slices.IndexFunc(orders, func(o order.Order) bool { return o.Named(stated) })
		}
		if i >= 0 {
			return orders[i : i+1]
		}
		// The gate says why a stated order cannot be read.
		r.Order = order.ID(stated)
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
	ord := orders[references[0].order]
	if source == r.message {
		r.mark(agent.TheOrder, references[0].span)
	}
	r.weighNumber(ord, orders)
	return []order.Order{ord}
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
func (r *reader) weighNumber(order order.Order, orders []order.Order) {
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
func (r *reader) byGoods(orders []order.Order) []order.Order {
	mentions := r.findMentions(orders)
	about := filter(mentions, func(m mention) bool { return m.role.wanted() })
	if len(about) == 0 {
		about = filter(mentions, func(m mention) bool { return !m.role.spared() })
	}
	holding := func(orders []order.Order, mentions []mention) []order.Order {
		for _, m := range mentions {
			has := map[order.ID]bool{}
			for _, l := range m.lines {
				has[l.order] = true
			}
			orders = filter(orders, func(o order.Order) bool { return has[o.ID] })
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
func (r *reader) byState(orders []order.Order) []order.Order {
	parcels := func(statuses ...order.ShipmentStatus) func(order.Order) bool {
		return func(o order.Order) bool {
			return slices.ContainsFunc(o.Shipments, func(s order.Shipment) bool { return slices.Contains(statuses, s.Status) })
		}
	}
	newest := slices.MaxFunc(orders, func(a, b order.Order) int { return a.PlacedAt.Compare(b.PlacedAt) }).PlacedAt
	for _, hint := range []struct {
		tags []tag
		fits func(order.Order) bool
	}{
		{[]tag{tagStatus, tagAwaiting}, func(o order.Order) bool { return r.Intent != agent.RefundStatus || len(o.Refunds)+len(o.Returns) > 0 }},
		{[]tag{tagDuplicate}, func(o order.Order) bool { return len(o.Payments) > 1 }},
		{[]tag{tagUnshipped}, func(o order.Order) bool { return len(o.Unshipped()) > 0 }},
		{[]tag{tagLatest}, func(o order.Order) bool { return o.PlacedAt.Equal(newest) }},
		{[]tag{tagNotReceived}, func(o order.Order) bool { return len(o.Shipments) > 0 && !parcels(order.Delivered)(o) }},
		{[]tag{tagDamaged, tagWrong}, parcels(order.Delivered, order.Shipped)},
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
