package builtin

import (
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// targets are the mentions of the goods that the request is about.
func (r *reader) targets(ord order.Order) []mention {
	body := filter(r.mentions, func(m mention) bool { return !r.tokens[m.from].inSubject })
	spared := map[order.LineID]role{}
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
		targets = r.inferred(ord, filter(r.mentions, open))
	} else {
		targets = append(targets, r.referredTo(filter(body, func(m mention) bool { return open(m) && !r.inPassing(m) }), targets)...)
	}
	// "The mugs" gives way to "the red ones".
	precise := slices.Concat(targets, filter(r.mentions, func(m mention) bool { return open(m) && m.role == neutral }))
	var settled []mention
	for _, m := range targets {
		narrower := filter(precise, func(o mention) bool { return len(o.lines) < len(m.lines) && slices.Contains(m.lines, o.lines[0]) })
		switch {
		case len(narrower) == 0:
		case !m.plural && !slices.ContainsFunc(narrower, func(o mention) bool { return o.lines[0] != narrower[0].lines[0] }):
			if m.lines = narrower[0].lines; !slices.ContainsFunc(narrower, func(o mention) bool { return r.pins(o, m) }) {
				r.unsure(whichGoods)
			}
		case slices.ContainsFunc(narrower, func(o mention) bool { return o.role.wanted() }):
			// In "the tumblers and the mugs" the wider name may be meant for the cups, which nothing else asks for.
			if !m.oneProduct() {
				r.unsure(whichGoods)
			}
			continue
		case !r.holds(r.segment(m.from), tagAll):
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

// pins reports whether a variant is surely the one that the general name means, and not one set against it.
func (r *reader) pins(variant, general mention) bool {
	if r.tokens[general.from].inSubject {
		return true
	}
	segment := r.segment(general.from)
	if r.holds(segment, tagOther, tagRest) {
		return false
	}
	qualifier := general.from - 1
	if r.language.HeadFirst {
		qualifier = general.to
	}
	if segment.holds(qualifier) && r.tokens[qualifier].script == letters && r.unknownAmong(span{qualifier, qualifier + 1}) > 0 {
		return false
	}
	return variant.role.wanted() || variant.from < general.from || r.bare(variant.span, r.segment(variant.from))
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
		named := slices.ContainsFunc(targets, func(m mention) bool { return segment.covers(m.span) })
		if last < 0 || named || sameGoods(open[last], slices.Concat(targets, more)) {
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
func (r *reader) inferred(order order.Order, open []mention) []mention {
	if len(open) == 0 {
		// "I love the lamp, but it is too big."
		open = filter(r.mentions, func(m mention) bool {
			next := r.segment(m.to - 1).to
			titled := r.tokens[r.mentions[0].from].inSubject && r.Request.Reason == policy.ChangedMind && r.has(tagMind) &&
				!slices.ContainsFunc(r.mentions, func(o mention) bool { return !sameGoods(o, []mention{m}) })
			return m.role == fine && !sameGoods(m, filter(r.mentions, func(o mention) bool { return o.role == kept })) &&
				(titled || r.holds(span{next, next + 1}, tagBut) && r.holds(span{next + 1, next + 2}, tagPronoun, tagMind) || r.onlyPronounsAfter(m))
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
		case r.asksForOrder() && r.Request.Reason != policy.Damaged && r.Request.Reason != policy.WrongItem:
		case len(inSubject) > 0 && len(disliked) > 0 && !several(slices.Concat(inSubject, disliked)):
			open = disliked
		case !r.has(tagAll) || r.Request.Reason != policy.ChangedMind, !r.listedTogether(open):
			r.unsure(whichGoods)
		}
	}
	// What the subject alone names is what the body calls by another name.
	titled := !several(open) && open[0].headed && r.tokens[r.mentions[len(r.mentions)-1].from].inSubject
	if len(order.Lines) > 1 && (r.namesUnknown() && !titled || r.pointsAway(open[len(open)-1])) {
		r.unsure(whichGoods)
	}
	return open
}

// pointsAway reports whether a request that names no goods may not mean m, though nothing else was named:
// "the other one" is not m, and a bare "please cancel" may be the whole order.
func (r *reader) pointsAway(m mention) bool {
	if len(r.requests) == 0 {
		return false
	}
	last := r.requests[len(r.requests)-1]
	segment := r.segment(last.from)
	return m.lines[0].Quantity == 1 && r.holds(segment, tagOther) && !r.holds(segment, tagKeep) ||
		len(r.requests) == 1 && last.tag == tagCancel && last.to == segment.to && segment.to-segment.from <= 2 &&
			!r.tokens[r.mentions[0].from].inSubject && !r.sentence(last.from).covers(m.span)
}

// listedTogether reports whether the goods stand in one list, so that "them" can mean no fewer.
func (r *reader) listedTogether(goods []mention) bool {
	body := filter(goods, func(m mention) bool { return !r.tokens[m.from].inSubject })
	for i := 1; i < len(body); i++ {
		between := span{body[i-1].to, body[i].from}
		parted := r.holds(between, tagAnd) || r.tokens[between.from-1].segment != r.tokens[between.to].segment
		if !parted && !sameGoods(body[i], body[i-1:i]) || !r.sentence(body[0].from).holds(between.to) || r.unknownAmong(between) > 0 || r.holds(between, tagBut) || r.holds(between, requestTags...) {
			return false
		}
	}
	return true
}
