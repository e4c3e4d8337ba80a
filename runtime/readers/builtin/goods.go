package builtin

import (
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// readGoods finds the one line that a ticket names, or else takes it for the whole order.
func (r *reader) readGoods(orders []order.Order) {
	named := lo.Filter(r.phrases, func(p phrase, _ int) bool { return p.kind == goods })
	if len(named) == 0 {
		if len(orders) == 1 && r.Request.Reason != policy.DuplicateCharge {
			r.readUnnamed(orders[0])
		}
		return
	}
	lines := named[0].lines
	for _, p := range named {
		lines = lo.Intersect(lines, p.lines)
	}
	if len(lines) != 1 || r.Request.Reason == policy.DuplicateCharge {
		r.doubtIf(r.Order == "", agent.WhichOrder)
		r.doubtIf(true, agent.WhichGoods)
		return
	}
	o, _ := lo.Find(orders, func(o order.Order) bool { return o.ID == lines[0].order })
	line, _ := o.Line(lines[0].line)
	r.Order = o.ID
	r.doubtIf(len(o.Goods()) > 1 && r.mayMeanTheOrder(), agent.WhichGoods)
	plural := slices.ContainsFunc(named, func(p phrase) bool { return p.plural })
	r.readUnits(line, plural || r.has(whole) || r.Request.Reason == policy.ChangedMind && r.has(keepsRest))
}

// mayMeanTheOrder reports whether goods that are named may stand for their order, as in "cancel the lamp order".
func (r *reader) mayMeanTheOrder() bool {
	telling := lo.Reject(r.phrases, func(p phrase, _ int) bool { return p.kind == harmless || p.kind == number })
	for i, p := range telling[1:] {
		before := telling[i]
		joined := before.kind == goods && p.Start-before.End <= 1
		if p.kind == theOrder && (before.kind == asks || before.kind == sendsBack || joined) {
			return !r.has(keepsRest)
		}
	}
	return r.has(whole) || r.Request.Reason == policy.NotReceived
}

// readUnnamed reads a ticket that names no goods. "It" means the lamp in an order of a lamp and its parcel protection.
func (r *reader) readUnnamed(o order.Order) {
	reason, bought := r.Request.Reason, o.Goods()
	ofTheOrder := r.has(theOrder, number) && (reason == policy.ChangedMind || reason == policy.NotReceived)
	all := r.has(whole) || ofTheOrder
	r.doubtIf(r.has(keepsRest), agent.WhichGoods)
	if len(bought) == 1 {
		line, _ := o.Line(bought.Lines()[0])
		r.readUnits(line, all)
		return
	}
	r.doubtIf(!all || len(r.counts()) > 0, agent.WhichGoods)
}

// counts lists the numbers of units, without the second of "one of the two".
func (r *reader) counts() (counts []int) {
	for i, p := range r.phrases {
		if p.count() > 0 && (i == 0 || r.phrases[i-1].kind != ofThe || len(counts) == 0) {
			counts = append(counts, p.count())
		}
	}
	return lo.Uniq(counts)
}

// readUnits takes the number that the ticket gives. With none, all says whether its words mean every unit.
func (r *reader) readUnits(line order.Line, all bool) {
	counts := r.counts()
	units := lo.FirstOr(counts, line.Quantity)
	open := len(counts) == 0 && line.Quantity > 1 && (!all || r.has(ofThe))
	r.doubtIf(len(counts) > 1 || units > line.Quantity || open, agent.HowMany)
	r.Request.Lines = order.Units{line.ID: min(units, line.Quantity)}
}
