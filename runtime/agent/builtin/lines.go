package builtin

import (
	"slices"

	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/refund"
)

// readLines works out the units that are asked for. Nil means the whole order.
func (r *reader) readLines(order refund.Order) refund.Units {
	counts := r.counts()
	r.partlyKept(counts)
	r.weighStrangers(order)
	if everything, ok := r.everything(counts); ok && (len(order.Lines) > 1 || len(counts) == 0) {
		return r.allBut(order, everything, counts)
	}
	targets := r.targets(order)
	if len(targets) == 0 {
		return r.unnamed(order, counts)
	}
	units := refund.Units{}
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
	r.weighScope(order, units)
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
func (r *reader) allBut(order refund.Order, everything cue, counts []count) refund.Units {
	r.mark(agent.TheLines, everything.span)
	units, faults := order.Everything(), map[refund.LineID]bool{}
	for _, m := range r.mentions {
		if m.role == kept || m.role == fine && everything.tag == tagRest {
			r.mark(agent.TheLines, m.span)
			if len(m.lines) > 1 && !m.plural && len(r.language.Plurals) > 0 || r.listedWithUnknown(m) {
				r.unsure(whichGoods)
			}
			for _, e := range m.lines {
				delete(units, e.ID)
			}
		}
		for _, e := range m.lines {
			faults[e.ID] = faults[e.ID] || m.role == faulty
		}
	}
	whole := len(units) == len(order.Lines)
	switch {
	case len(units) == 0, whole && (everything.tag == tagRest || len(r.affirmed(tagExcept, tagKeep)) > 0), r.has(tagSome, tagEach):
		r.unsure(whichGoods)
	case slices.ContainsFunc(counts, func(c count) bool { return c.partial || c.role == faulty }):
		r.unsure(howMany)
	case r.Request.Reason != refund.ChangedMind && r.Request.Reason != refund.NotReceived && !r.holds(r.segment(everything.from), faultTags...) &&
		len(order.Lines) > 1 && slices.ContainsFunc(units.Lines(), func(id refund.LineID) bool { return !faults[id] }):
		r.unsure(manyReasons)
	case r.Request.Reason == refund.NotReceived && slices.ContainsFunc(r.mentions, func(m mention) bool { return m.role == fine }):
		r.unsure(whichGoods)
	}
	if whole || len(units) == 0 {
		return nil
	}
	return units
}

// targets are the mentions of the goods that the request is about.
func (r *reader) targets(order refund.Order) []mention {
	body := filter(r.mentions, func(m mention) bool { return !r.tokens[m.from].inSubject })
	spared := map[refund.LineID]role{}
	for _, m := range r.mentions {
		if m.role.spared() && len(m.lines) == 1 {
			spared[m.lines[0].ID] = max(spared[m.lines[0].ID], m.role)
		}
	}
	open := func(m mention) bool {
		return !m.role.spared() && slices.ContainsFunc(m.lines, func(e *entry) bool { return spared[e.ID] == neutral })
	}
	targets := filter(body, func(m mention) bool { return m.role.wanted() })
	if len(targets) == 0 {
		targets = r.inferred(order, filter(r.mentions, open))
	} else {
		targets = append(targets, r.referredTo(filter(body, func(m mention) bool { return open(m) && !r.inPassing(m) }), targets)...)
	}
	// "The mugs" gives way to "the red ones".
	precise := slices.Concat(targets, filter(r.mentions, func(m mention) bool { return open(m) && m.role == neutral }))
	var settled []mention
	for _, m := range targets {
		narrower := filter(precise, func(o mention) bool { return len(o.lines) < len(m.lines) && slices.Contains(m.lines, o.lines[0]) })
		if len(narrower) > 0 && !m.plural && !slices.ContainsFunc(narrower, func(o mention) bool { return o.lines[0] != narrower[0].lines[0] }) {
			m.lines = narrower[0].lines
		} else if slices.ContainsFunc(narrower, func(o mention) bool { return o.role.wanted() }) {
			continue
		} else if len(narrower) > 0 && !r.holds(r.segment(m.from), tagAll) {
			r.unsure(whichGoods)
		}
		if left := filter(m.lines, func(e *entry) bool { return spared[e.ID] == neutral }); len(left) > 0 {
			m.lines = left
		} else if spared[m.lines[0].ID] == kept && !r.has(tagCount) || len(m.lines) > 1 {
			r.unsure(whichGoods)
		}
		settled = append(settled, m)
	}
	return settled
}

// referredTo finds the goods behind a further request or fault that names none: "the hat is tight, so return that too".
func (r *reader) referredTo(open, targets []mention) (more []mention) {
	for _, c := range slices.Concat(r.requests, r.affirmed(faultTags...)) {
		segment, last := r.segment(c.from), -1
		for i, m := range open {
			if m.from < segment.to {
				last = i
			}
		}
		if last < 0 || open[last].role.wanted() || sameGoods(open[last], slices.Concat(targets, more)) {
			continue
		}
		if open[last].role != bought || r.tokens[open[last].from].sentence == r.tokens[c.from].sentence {
			r.unsure(whichGoods)
			more = append(more, open[last])
		}
	}
	return more
}

func sameGoods(m mention, others []mention) bool {
	return slices.ContainsFunc(others, func(o mention) bool {
		return slices.Contains(o.lines, m.lines[0]) || slices.Contains(m.lines, o.lines[0])
	})
}

// inferred takes the goods that are spoken of, when the request itself only says "it".
func (r *reader) inferred(order refund.Order, open []mention) []mention {
	if len(open) == 0 {
		// "I love the lamp, but it is too big."
		open = filter(r.mentions, func(m mention) bool {
			next := r.segment(m.to - 1).to
			return m.role == fine && !sameGoods(m, filter(r.mentions, func(o mention) bool { return o.role == kept })) &&
				(r.holds(span{next, next + 1}, tagBut) && r.holds(span{next + 1, next + 2}, tagPronoun, tagMind) || r.onlyPronounsAfter(m))
		})
	}
	if len(open) == 0 {
		return nil
	}
	several := func(mentions []mention) bool {
		return slices.ContainsFunc(mentions, func(m mention) bool { return !sameGoods(m, mentions[:1]) })
	}
	if told := filter(open, func(m mention) bool { return m.role != bought }); several(open) && len(told) > 0 {
		open = told
	}
	if several(open) {
		disliked := filter(open, func(m mention) bool { return r.holds(r.segment(m.from), tagMind, tagOwnMistake, tagUnshipped) })
		inSubject := filter(open, func(m mention) bool { return r.tokens[m.from].inSubject })
		switch {
		case r.asksForOrder() && r.Request.Reason != refund.Damaged && r.Request.Reason != refund.WrongItem:
		case len(inSubject) > 0 && len(disliked) > 0 && !several(slices.Concat(inSubject, disliked)):
			open = disliked
		case !r.has(tagAll) || r.Request.Reason != refund.ChangedMind:
			r.unsure(whichGoods)
		}
	}
	if len(order.Lines) > 1 && r.namesUnknown() {
		r.unsure(whichGoods)
	}
	return open
}

// unnamed reads a request that names no goods.
func (r *reader) unnamed(order refund.Order, counts []count) refund.Units {
	if len(r.mentions) > 0 && len(order.Lines) > 1 || slices.ContainsFunc(r.mentions, func(m mention) bool { return m.role == kept }) {
		r.unsure(whichGoods)
	}
	if len(order.Lines) == 1 {
		line := order.Lines[0]
		units := refund.Units{line.ID: r.quantity(&entry{Line: line}, counts)}
		r.weighKeeping(order, units)
		r.weighPart(order, units)
		return units
	}
	r.weighPart(order, order.Everything())
	reason := r.Request.Reason
	asked := r.asksForOrder() || reason == refund.NotReceived || r.unknownWords() == 0 || !r.hasGoods() && (r.has(tagOrder, tagCancel) || !anyCame(order, nil))
	if !asked || reason != refund.ChangedMind && reason != refund.NotReceived || r.namesUnknown() || reason == refund.ChangedMind && r.mayNameGoods() ||
		r.has(tagSome, tagEach, tagRest, tagExcept, tagRemove, tagInOrder) || len(r.affirmed(tagKeep)) > 0 ||
		slices.ContainsFunc(counts, func(c count) bool { return c.role.wanted() }) {
		r.unsure(whichGoods)
	}
	if said := r.all(tagOrder); len(said) > 0 {
		r.mark(agent.TheLines, said[0].span)
	}
	return nil
}
