package builtin

import (
	"slices"

	"github.com/refundry/refundry/runtime/refund"
)

// asksForOrder reports whether a request has the order itself for its object, as in "cancel my order".
func (r *reader) asksForOrder() bool {
	return slices.ContainsFunc(r.requests, func(c cue) bool {
		segment := r.segment(c.from)
		if r.tokens[c.from].inSubject && len(r.requests) > 1 {
			return false
		}
		return slices.ContainsFunc(r.within(segment, tagOrder), func(order cue) bool {
			return order.distance(c.span) <= 4 && !slices.ContainsFunc(r.mentions, func(m mention) bool {
				return segment.covers(m.span) && (m.from < order.from && m.from > c.from || order.to <= m.from && m.to <= c.from || c.to <= order.from && m.to <= c.from)
			})
		})
	})
}

// namesUnknown reports whether a request or a fault is about "the something" that is no word we know.
// It may be another line of the order, under a name that we lack.
func (r *reader) namesUnknown() bool {
	return slices.ContainsFunc(slices.Concat(r.requests, r.affirmed(faultTags...)), func(c cue) bool { return r.unknownIn(r.segment(c.from)) })
}

func (r *reader) unknownIn(segment span) bool {
	if slices.ContainsFunc(r.mentions, func(m mention) bool { return m.overlaps(segment) }) {
		return false
	}
	return slices.ContainsFunc(r.within(segment, tagThe), func(the cue) bool {
		return the.to < segment.to && r.tokens[the.to].script == letters && !r.language.knows(r.tokens[the.to])
	})
}

// unknownWords counts the words that no rule accounts for.
func (r *reader) unknownWords() (n int) {
	taken := r.taken()
	for i, t := range r.tokens {
		known := t.script == symbol || t.script == digits || r.language.common[t.word] || taken[i] || r.holds(span{i, i + 1}, phraseTags...)
		if !known && !slices.ContainsFunc(r.mentions, func(m mention) bool { return m.holds(i) }) {
			n++
		}
	}
	return n
}

// weighStrangers doubts a request for a product that the order does not have.
func (r *reader) weighStrangers(order refund.Order) {
	strangers := r.strangers()
	if len(strangers) == 0 || r.Request.Reason == refund.WrongItem && len(r.mentions) > 0 {
		return
	}
	things := make([]span, 0, len(strangers)+len(r.mentions))
	for _, c := range strangers {
		things = append(things, c.span)
	}
	for _, m := range r.mentions {
		things = append(things, m.span)
	}
	slices.SortFunc(things, func(a, b span) int { return a.from - b.from })
	for i, role := range r.roles(things) {
		strange := !slices.ContainsFunc(r.mentions, func(m mention) bool { return m.span == things[i] })
		beside := slices.ContainsFunc(r.mentions, func(m mention) bool { return r.segment(things[i].from).covers(m.span) })
		if strange && (role == givenUp && !beside || role == faulty && !beside && len(order.Lines) > 1 || len(r.mentions) == 0 && !r.asksForOrder()) {
			r.unsure(otherGoods)
		}
	}
}

// weighGroup doubts a name that fits several lines, unless it plainly means them all.
func (r *reader) weighGroup(m mention, counts []count) {
	total := 0
	for _, e := range m.lines {
		total += e.Quantity
	}
	counts = filter(counts, func(c count) bool { return c.role != bought && !c.outOf })
	said := r.holds(r.segment(m.from), tagAll) || len(counts) > 0
	sameName := !slices.ContainsFunc(m.lines, func(e *entry) bool { return e.head != m.lines[0].head })
	if slices.ContainsFunc(counts, func(c count) bool { return c.value != total }) || r.has(tagSome, tagEach) || !sameName ||
		!said && (!m.plural || m.lines[0].pluralName || r.Request.Reason != refund.ChangedMind) {
		r.unsure(whichGoods)
	}
}

// weighScope doubts a choice of lines that leaves part of the request unexplained.
func (r *reader) weighScope(order refund.Order, units refund.Units) {
	atFault, onlyAsked := map[refund.LineID]bool{}, false
	for _, m := range r.mentions {
		for _, e := range m.lines {
			atFault[e.ID] = atFault[e.ID] || m.role == faulty || r.faultFollows(m)
		}
	}
	for id := range units {
		onlyAsked = onlyAsked || !atFault[id]
	}
	if len(units) > 1 && onlyAsked && r.Request.Reason != refund.ChangedMind && r.Request.Reason != refund.NotReceived {
		r.unsure(manyReasons)
	}
	if len(units) == len(order.Lines) {
		return
	}
	named := filter(r.mentions, func(m mention) bool { return m.role == givenUp && !r.tokens[m.from].inSubject })
	if r.asksForOrder() && len(r.affirmed(tagKeep, tagExcept)) == 0 {
		r.unsure(whichGoods)
	}
	for _, m := range r.mentions {
		// A broken thing that the request leaves out may be one that the customer will keep.
		if m.role == faulty && len(named) > 0 && !sameGoods(m, named) {
			r.unsure(whichGoods)
		}
		if m.role == neutral && m.solid && !r.inPassing(m) && !slices.ContainsFunc(m.lines, func(e *entry) bool { return units[e.ID] > 0 }) && r.leftHanging(m, len(named) > 0) {
			r.unsure(whichGoods)
		}
		// "The hat and the something."
		if next := r.segment(m.to - 1).to; m.role.wanted() && next == m.to && r.holds(span{next, next + 1}, tagAnd) &&
			len(r.predicates(r.segment(next))) == 0 && r.unknownIn(r.segment(next)) {
			r.unsure(whichGoods)
		}
	}
}

// inPassing reports whether m is any such thing and not the one in the order: "it will not sit on a cup".
func (r *reader) inPassing(m mention) bool {
	segment := r.segment(m.from)
	return m.role == neutral && r.follows(m.from, 0, tagArticle) && !r.bare(m.span, segment)
}

// leftHanging reports whether goods that were neither asked for nor kept may yet be part of the request.
func (r *reader) leftHanging(m mention, othersNamed bool) bool {
	sentence, segment := r.sentence(m.from), r.segment(m.from)
	switch {
	case sameGoods(m, filter(r.mentions, func(o mention) bool { return o.role.spared() })), r.holds(span{segment.to, r.segment(min(segment.to, sentence.to-1)).to}, tagFine):
		return false
	case r.tokens[m.from].inSubject, r.holds(segment, tagMind, tagOwnMistake, tagComplaint, tagNot), r.has(tagAll) && !othersNamed:
		return true
	case r.holds(sentence, tagReceived) && !slices.ContainsFunc(r.mentions, func(o mention) bool { return o.role.wanted() && o.from < m.from && !r.tokens[o.from].inSubject }):
		return false
	}
	return !othersNamed || segment.to-segment.from-(m.to-m.from) <= r.language.Brief/2
}

// faultFollows reports whether a fault is told after m, before any other goods are named.
func (r *reader) faultFollows(m mention) bool {
	until := r.sentence(m.from).to
	if i := slices.IndexFunc(r.mentions, func(o mention) bool { return o.from >= m.to }); i >= 0 {
		until = min(until, r.segment(r.mentions[i].from).from)
	}
	return r.holds(span{m.to, until}, faultTags...)
}
