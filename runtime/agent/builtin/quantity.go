package builtin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/refund"
)

// count is a number that may count goods.
type count struct {
	span
	value int
	role  role
	// outOf is set for the six of "two of the six".
	outOf bool
	// loose is set for "a mug" and "that one", which give way to a plain number.
	loose bool
	// partial is set if it keeps some units of a line, and not all.
	partial bool
}

func (r *reader) counts() (counts []count) {
	for i, t := range r.tokens {
		c := count{span: span{i, i + 1}}
		if said := r.within(c.span, tagCount, tagArticle); len(said) > 0 {
			number := slices.MaxFunc(said, func(a, b cue) int { return a.value - b.value })
			c.span, c.value = number.span, number.value
			if c.loose = number.tag == tagArticle; c.loose && slices.ContainsFunc(r.mentions, func(m mention) bool { return m.from == c.to }) {
				c.value = 1
			}
			c.loose = c.loose || c.value == 1 && (r.follows(i, 2, tagThe) || slices.ContainsFunc(r.mentions, func(m mention) bool { return m.to == i && t.script == letters && t.pause < comma }))
		} else if t.script == digits && len(t.word) <= 3 && !r.taken[i] && !r.inFigure(i) {
			c.value, _ = strconv.Atoi(t.word)
		}
		if c.value == 0 || r.measures(span{c.to - 1, c.to}) || r.follows(i, 0, tagLabel, tagNot) || len(counts) > 0 && counts[len(counts)-1].to > i ||
			slices.ContainsFunc(r.mentions, func(m mention) bool { return m.covers(c.span) }) {
			continue
		}
		c.outOf = r.follows(i, 0, tagOutOf)
		counts = append(counts, c)
	}
	spans := make([]span, len(counts))
	for i, c := range counts {
		spans[i] = c.span
	}
	for i, role := range r.roles(spans) {
		counts[i].role = role
	}
	return counts
}

// inFigure reports whether digits are part of a date, a code or a telephone number.
func (r *reader) inFigure(i int) bool {
	beside := func(j int, gap pause) bool {
		t := r.tokens[j]
		return t.script == digits && gap < comma || t.script == letters && gap == joined && t.word != "x" || t.word == "#"
	}
	return i > 0 && beside(i-1, r.tokens[i].pause) || i+1 < len(r.tokens) && beside(i+1, r.tokens[i+1].pause)
}

// owner is the mention that a count belongs to: the one that it stands with, else the last before it.
func (r *reader) owner(c count) (owner *mention, beside bool) {
	segment := r.segment(c.from)
	for i := range r.mentions {
		m := &r.mentions[i]
		switch {
		case segment.covers(m.span) && (!beside || m.distance(c.span) < owner.distance(c.span) || m.from == c.to):
			owner, beside = m, true
		case !beside && m.to <= c.from && (!m.role.spared() || c.role.spared()):
			owner = m
		}
	}
	return owner, beside
}

// partlyKept reads "I only need one of the pillows" as a request about the pillows.
func (r *reader) partlyKept(counts []count) {
	for i, c := range counts {
		if m, beside := r.owner(c); beside && m.role.spared() && c.role.spared() && !c.outOf && len(m.lines) == 1 && c.value < m.lines[0].Quantity {
			m.role, counts[i].partial = neutral, true
		}
	}
}

func (r *reader) countsOf(m mention, targets []mention, counts []count) []count {
	alone := !slices.ContainsFunc(targets, func(o mention) bool { return !sameGoods(o, []mention{m}) })
	return filter(counts, func(c count) bool {
		owner, beside := r.owner(c)
		switch {
		case owner != nil && sameGoods(*owner, []mention{m}):
			// After several products, "refund those two" counts products and not units.
			return beside || alone || !c.role.wanted() || c.value != len(targets) || r.tokens[c.from].sentence == r.tokens[owner.from].sentence && c.role == faulty
		case beside:
			return false
		}
		return alone
	})
}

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
	if n > e.Quantity || r.has(tagEach) || n < e.Quantity && (r.asksForAll() || len(faults) > 1 && len(spared) == 0 && (r.has(tagRest) || r.sentence(faults[0].from).holds(faults[1].from))) ||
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

// pointsAtPart reports whether the request points at a part, as "the other" does.
func (r *reader) pointsAtPart() bool {
	return slices.ContainsFunc(slices.Concat(r.requests, r.affirmed(faultTags...)), func(c cue) bool {
		return r.holds(r.segment(c.from), tagRest) && len(r.affirmed(tagKeep, tagExcept)) == 0 && r.Request.Reason != refund.WrongItem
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
	fault := r.Request.Reason != refund.ChangedMind && r.Request.Reason != refund.NotReceived
	toldAll := slices.ContainsFunc(counts, func(c count) bool { return c.value == e.Quantity })
	switch {
	case r.has(tagSome, tagEach), slices.ContainsFunc(counts, func(c count) bool { return c.role == bought && c.value != e.Quantity && !c.loose }):
		r.unsure(howMany)
	case len(all) == 0 && len(own) > 0 && r.pointsAtPart():
		r.unsure(howMany)
	case len(all) > 0:
		r.mark(agent.TheQuantity, all[0].span)
	case r.Request.Reason == refund.WrongItem && (toldAll || plural):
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
