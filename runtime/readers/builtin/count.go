package builtin

import (
	"slices"
	"strconv"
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
			afterGoods := t.script == letters && t.pause < comma && slices.ContainsFunc(r.mentions, func(m mention) bool { return m.to == i })
			c.loose = c.loose || c.value == 1 && (afterGoods || r.follows(i, 2, tagThe))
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
	for i, role := range r.roles(spansOf(counts)) {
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
