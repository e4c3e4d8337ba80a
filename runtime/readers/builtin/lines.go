package builtin

import (
	"slices"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// readLines works out the units that are asked for. Nil means the whole order.
func (r *reader) readLines(o order.Order) order.Units {
	counts := r.counts()
	r.partlyKept(counts)
	r.weighStrangers(o)
	if everything, ok := r.everything(counts); ok && (len(o.Lines) > 1 || len(counts) == 0) {
		return r.allBut(o, everything, counts)
	}
	targets := r.targets(o)
	if len(targets) == 0 {
		return r.unnamed(o, counts)
	}
	units := order.Units{}
	for _, m := range targets {
		r.mark(agent.TheLines, m.span)
		own := r.countsOf(m, targets, counts)
		if len(m.lines) > 1 {
			r.weighGroup(m, own)
			own = nil
		}
		for _, e := range m.lines {
			if units[e.ID] == 0 {
				units[e.ID] = r.quantity(e, own)
			}
		}
	}
	if r.countsUnknown(o, units, counts) {
		r.unsure(whichGoods)
	}
	r.weighScope(o, units)
	return units
}

// everything finds a request for the whole order, or for the rest of it.
func (r *reader) everything(counts []count) (cue, bool) {
	candidates := r.affirmed(tagWhole, tagRest)
	if r.has(tagExcept) {
		candidates = append(candidates, r.all(tagOrder)...)
	}
	for _, c := range candidates {
		segment := r.segment(c.from)
		said := r.predicates(segment)
		// "All the mugs", "the other mug" and "the other two" are about one product.
		if c.tag == tagRest && !r.has(tagExcept) && (r.holds(c.span, tagOther) && len(counts) > 0 ||
			slices.ContainsFunc(counts, func(n count) bool { return n.from == c.to }) || !r.has(tagKeep, tagFine)) || slices.ContainsFunc(r.mentions, func(m mention) bool {
			return m.distance(c.span) <= 1 && segment.covers(m.span) && m.role != kept
		}) {
			continue
		}
		wanted := slices.ContainsFunc(said, func(p predicate) bool { return p.role == givenUp || p.role == faulty && c.tag == tagWhole })
		spared := slices.ContainsFunc(said, func(p predicate) bool { return p.role.spared() && p.tag != tagExcept })
		alone := len(said) == 0 && c.tag == tagWhole && segment.to-segment.from-(c.to-c.from) <= 1
		// "Please cancel, I don't need any of it."
		alone = alone || c.tag == tagWhole && len(r.mentions) == 0 && r.holds(segment, tagMind) && !r.has(tagKeep, tagRest) && !r.namesUnknown()
		if c.tag == tagRest && spared && wanted && !r.has(tagExcept) {
			spared = said[len(said)-1].role.spared()
		}
		if wanted && !spared || alone && !slices.ContainsFunc(r.mentions, func(m mention) bool { return m.role.wanted() }) {
			return c, true
		}
	}
	return cue{}, false
}

// allBut is the order less the goods that are to be kept.
func (r *reader) allBut(o order.Order, everything cue, counts []count) order.Units {
	r.mark(agent.TheLines, everything.span)
	units, faults := o.Everything(), map[order.LineID]bool{}
	for _, m := range r.mentions {
		if m.role == kept || m.role == fine && everything.tag == tagRest {
			r.mark(agent.TheLines, m.span)
			if len(m.lines) > 1 && !m.plural && len(r.language.Plurals) > 0 || r.listedWithUnknown(m) {
				r.unsure(whichGoods)
			}
			if slices.ContainsFunc(counts, func(c count) bool { return c.to == m.from && c.value < m.lines[0].Quantity }) {
				r.unsure(howMany)
			}
			for _, e := range m.lines {
				delete(units, e.ID)
			}
		}
		for _, e := range m.lines {
			faults[e.ID] = faults[e.ID] || m.role == faulty
		}
	}
	whole := len(units) == len(o.Lines)
	switch {
	case len(units) == 0, whole && (everything.tag == tagRest || len(r.affirmed(tagExcept, tagKeep)) > 0), r.has(tagSome, tagEach):
		r.unsure(whichGoods)
	case slices.ContainsFunc(counts, func(c count) bool { return c.partial || c.role == faulty }):
		r.unsure(howMany)
	case r.Request.Reason != policy.ChangedMind && r.Request.Reason != policy.NotReceived && !r.holds(r.segment(everything.from), faultTags...) &&
		len(o.Lines) > 1 && slices.ContainsFunc(units.Lines(), func(id order.LineID) bool { return !faults[id] }):
		r.unsure(manyReasons)
	case r.Request.Reason == policy.NotReceived && slices.ContainsFunc(r.mentions, func(m mention) bool { return m.role == fine }):
		r.unsure(whichGoods)
	}
	if whole || len(units) == 0 {
		return nil
	}
	return units
}

// unnamed reads a request that names no goods.
func (r *reader) unnamed(o order.Order, counts []count) order.Units {
	if len(r.mentions) > 0 && len(o.Lines) > 1 || slices.ContainsFunc(r.mentions, func(m mention) bool { return m.role == kept }) {
		r.unsure(whichGoods)
	}
	if len(o.Lines) == 1 {
		line := o.Lines[0]
		units := order.Units{line.ID: r.quantity(&entry{Line: line}, counts)}
		if len(r.mentions) == 0 && r.cancelsUnknown() {
			r.unsure(otherGoods)
		}
		r.weighKeeping(o, units)
		r.weighPart(o, units)
		return units
	}
	if line, ok := r.byQuantity(o, counts); ok {
		units := order.Units{line.ID: r.quantity(&entry{Line: line}, counts)}
		r.weighPart(o, units)
		return units
	}
	r.weighPart(o, o.Everything())
	reason := r.Request.Reason
	asked := r.asksForOrder() || reason == policy.NotReceived || r.unknownWords() == 0 || !r.hasGoods() && (r.has(tagOrder, tagCancel) || !anyCame(o, nil))
	if !asked || reason != policy.ChangedMind && reason != policy.NotReceived || !r.asksForOrderAlone() && (r.namesUnknown() || reason == policy.ChangedMind && r.mayNameGoods()) ||
		r.has(tagSome, tagEach, tagRest, tagExcept, tagRemove) || r.has(tagInOrder) && !r.asksForOrder() || len(r.affirmed(tagKeep)) > 0 ||
		slices.ContainsFunc(counts, func(c count) bool { return c.role.wanted() }) {
		r.unsure(whichGoods)
	}
	if said := r.all(tagOrder); len(said) > 0 {
		r.mark(agent.TheLines, said[0].span)
	}
	return nil
}

// byQuantity finds the line behind "all three jars" or "two of the five packs": the only one with so many units,
// where the number cannot be a count of the order's lines.
func (r *reader) byQuantity(o order.Order, counts []count) (order.Line, bool) {
	totals := filter(counts, func(c count) bool {
		return c.value > 2 && (c.outOf || r.follows(c.from, 0, tagAll)) && r.unknownAmong(span{c.to, min(c.to+1, r.segment(c.from).to)}) > 0
	})
	if len(totals) != 1 || totals[0].value == len(o.Lines) || len(r.mentions) > 0 {
		return order.Line{}, false
	}
	lines := filter(o.Lines, func(l order.Line) bool { return l.Quantity >= totals[0].value })
	if len(lines) != 1 || lines[0].Quantity != totals[0].value {
		return order.Line{}, false
	}
	r.mark(agent.TheLines, totals[0].span)
	return lines[0], true
}
