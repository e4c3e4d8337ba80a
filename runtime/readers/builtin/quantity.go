package builtin

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/policy"
)

// quantity is how many units of a line are asked for.
func (r *reader) quantity(e *entry, counts []count) int {
	counts = filter(counts, func(c count) bool { return !c.outOf })
	wanted := filter(counts, func(c count) bool { return c.role.wanted() && !c.loose })
	if e.Quantity == 1 {
		if slices.ContainsFunc(wanted, func(c count) bool { _, beside := r.owner(c); return beside && c.value > 1 && c.role == givenUp }) {
			r.unsure(howMany)
		}
		return 1
	}
	spared := filter(counts, func(c count) bool { return c.role.spared() && c.value < e.Quantity })
	if len(wanted) == 0 && len(spared) == 0 {
		wanted = filter(counts, func(c count) bool { return c.role.wanted() || c.role == neutral && c.value < e.Quantity })
		if len(wanted) > 0 && !wanted[0].role.wanted() && !r.holds(r.segment(wanted[0].from), tagMind, tagOwnMistake) &&
			(wanted[0].value > 1 || !r.holds(span{wanted[0].to, wanted[0].to + 1}, tagOutOf)) && !r.holds(span{max(0, wanted[0].from-1), wanted[0].from}, tagQuantity) {
			r.unsure(howMany)
		}
	}
	// In "of four cups three broke", four is only how many there were.
	if len(wanted) > 1 && wanted[0].value == e.Quantity && wanted[0].role == faulty && r.segment(wanted[0].from).covers(wanted[1].span) {
		wanted = wanted[1:]
	}
	n, by := e.Quantity, wanted
	switch {
	case len(wanted) > 0:
		n = wanted[0].value
	case len(spared) > 0:
		n, by = e.Quantity-spared[0].value, spared
	case e.Quantity == 2 && r.asksForOther() && !r.has(tagAll):
		return 1
	default:
		r.weighEveryUnit(e, counts)
		return n
	}
	r.mark(agent.TheQuantity, by[0].span)
	faults := filter(wanted, func(c count) bool { return c.role == faulty && !r.tokens[c.from].inSubject })
	// "One is cracked, one is chipped" makes two, but the same one may also be told of twice.
	addsUp := len(faults) > 1 && len(spared) == 0 && (r.has(tagRest) || r.sentence(faults[0].from).holds(faults[1].from))
	if n > e.Quantity || r.has(tagEach) || n < e.Quantity && (r.asksForAll() || addsUp) ||
		!e.pluralName && r.holds(by[0].span, tagPair) ||
		slices.ContainsFunc(wanted, func(c count) bool { return c.value != n }) ||
		slices.ContainsFunc(spared, func(c count) bool { return c.value+n != e.Quantity && !c.loose }) {
		r.unsure(howMany)
	}
	return min(n, e.Quantity)
}

func (r *reader) asksForOther() bool {
	return slices.ContainsFunc(r.requests, func(c cue) bool {
		return slices.ContainsFunc(r.within(r.segment(c.from), tagOther), func(other cue) bool { return other.to == r.segment(c.from).to })
	})
}

func (r *reader) asksForAll() bool {
	return slices.ContainsFunc(r.requests, func(c cue) bool { return r.holds(r.segment(c.from), tagAll, tagWhole) })
}

func (r *reader) asksForWhole() bool {
	return slices.ContainsFunc(r.requests, func(c cue) bool { return r.holds(r.segment(c.from), tagWhole) })
}

// pointsAtPart reports whether the request points at a part, as "the other" does.
func (r *reader) pointsAtPart() bool {
	return slices.ContainsFunc(slices.Concat(r.requests, r.affirmed(faultTags...)), func(c cue) bool {
		return r.holds(r.segment(c.from), tagRest) && len(r.affirmed(tagKeep, tagExcept)) == 0 && r.Request.Reason != policy.WrongItem
	})
}

// weighEveryUnit doubts that every unit is meant when no number was given.
func (r *reader) weighEveryUnit(e *entry, counts []count) {
	own := filter(r.mentions, func(m mention) bool { return slices.Contains(m.lines, e) })
	plural := slices.ContainsFunc(own, func(m mention) bool { return m.plural })
	all := filter(r.all(tagAll, tagWhole), func(c cue) bool {
		segment := r.segment(c.from)
		return slices.ContainsFunc(r.predicates(segment), func(p predicate) bool { return p.role.wanted() }) ||
			slices.ContainsFunc(own, func(m mention) bool { return segment.covers(m.span) && m.role != bought })
	})
	fault := r.Request.Reason != policy.ChangedMind && r.Request.Reason != policy.NotReceived
	toldAll := slices.ContainsFunc(counts, func(c count) bool { return c.value == e.Quantity })
	switch {
	case r.has(tagSome, tagEach), slices.ContainsFunc(counts, func(c count) bool { return c.role == bought && c.value != e.Quantity && !c.loose }):
		r.unsure(howMany)
	case len(all) == 0 && len(own) > 0 && r.pointsAtPart():
		r.unsure(howMany)
	case len(all) > 0:
		r.mark(agent.TheQuantity, all[0].span)
	case r.Request.Reason == policy.WrongItem && (toldAll || plural):
	case fault && (!plural || e.pluralName), !fault && len(own) > 0 && !plural && len(r.language.Plurals) > 0 && !r.asksForOrder() && !r.namesInFull(own, e):
		r.unsure(howMany)
	}
}

// namesInFull reports whether a line is called by its title, which says nothing of number.
func (r *reader) namesInFull(own []mention, e *entry) bool {
	title := tokenize(e.Title)
	return slices.ContainsFunc(own, func(m mention) bool {
		return m.role == givenUp && m.to-m.from >= len(title) && (len(title) > 1 || strings.HasPrefix(r.source(m.from)[r.tokens[m.from].start:], e.Title))
	})
}
