package builtin

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/order"
)

// mention is a phrase that names goods of an order.
type mention struct {
	span
	// lines are those that it fits best.
	lines []*entry
	role  role
	// solid is set if it says what the product is, and not only what it is like.
	solid bool
	// named is set if it has a word of the title.
	named  bool
	plural bool
	// headed is set if it has the product's main noun.
	headed bool
	// describes is set if it only helps to tell which other goods are meant.
	describes bool
}

// oneProduct reports whether the lines that m fits are all variants of one thing.
func (m mention) oneProduct() bool {
	return !slices.ContainsFunc(m.lines, func(e *entry) bool { return e.head != m.lines[0].head })
}

// findMentions joins neighbouring hits for as long as some line answers to them all.
func (r *reader) findMentions(orders []order.Order) []mention {
	var found []mention
	for hits := r.hits(r.language.catalog(orders)); len(hits) > 0; {
		n, lines, to := 1, hits[0].inOrder, hits[0].to
		for ; n < len(hits) && r.linked(to, hits[n].from); n++ {
			shared := filter(lines, func(e *entry) bool { return hits[n].lines[e] > 0 })
			if len(shared) == 0 && hits[n].to > to {
				break
			}
			if len(shared) > 0 {
				lines, to = shared, max(to, hits[n].to)
			}
		}
		if m, ok := r.newMention(hits[:n], lines, to); ok {
			found = append(found, m)
		}
		hits = hits[n:]
	}
	found = filter(found, func(m mention) bool { return !r.modifies(m, found) && (m.solid || r.standsFor(m, found)) })
	r.castMentions(found)
	return filter(found, func(m mention) bool { return m.solid || m.role != neutral && m.role != bought || m.lines[0].alike })
}

// modifies reports whether m only begins another product's name, as "camping" does in "camping lamp".
func (r *reader) modifies(m mention, all []mention) bool {
	return !m.headed && !r.language.HeadFirst &&
		slices.ContainsFunc(all, func(o mention) bool { return o.headed && o.from == m.to && r.tokens[o.from].pause < comma })
}

// linked reports whether only small words, such as "in size", stand between two tokens.
func (r *reader) linked(from, to int) bool {
	if to < from {
		return true
	}
	return to-from <= 3 && r.tokens[from-1].sentence == r.tokens[to].sentence &&
		(r.tokens[from-1].segment == r.tokens[to].segment || from == to && r.bracketed(to)) &&
		!slices.ContainsFunc(r.tokens[from:to], func(t token) bool { return !r.language.links[t.word] })
}

func (r *reader) bracketed(i int) bool {
	before := r.source(i)[:r.tokens[i].start]
	return strings.HasSuffix(before, "(") || strings.HasSuffix(before, "（")
}

func (r *reader) newMention(hits []hit, lines []*entry, to int) (mention, bool) {
	// A number before the name counts it, unless it is a measure.
	if h := hits[0]; r.tokens[h.from].script == digits && len(hits) > 1 && hits[1].best > wordWeight && len(r.tokens[h.from].word) == 1 && !r.measures(h.span) {
		hits = hits[1:]
	}
	m := mention{span: span{hits[0].from, to}}
	var best weight
	for _, e := range lines {
		var score weight
		for _, h := range hits {
			score += h.lines[e]
		}
		if score > best {
			best, m.lines = score, nil
		}
		if score == best {
			m.lines = append(m.lines, e)
		}
	}
	words := 0
	for _, h := range hits {
		w := h.lines[m.lines[0]]
		if w >= titleWeight && h.best >= titleWeight {
			words += h.to - h.from
		}
		m.solid = m.solid || w >= kindWeight && h.best >= kindWeight
		m.headed = m.headed || w >= headWeight
		m.plural = m.plural || r.language.plural(r.tokens[h.to-1].word)
	}
	m.solid, m.named = m.solid || words > 1, words > 0
	first := r.tokens[m.from]
	return m, m.to-m.from > 1 || first.script != digits || len(first.word) > 1
}

// standsFor reports whether a mere trait or adjective is used for the product: "the red ones", "the merino".
func (r *reader) standsFor(m mention, all []mention) bool {
	segment := r.segment(m.from)
	if m.to < segment.to && r.tokens[m.to].script == letters && !r.language.knows(r.tokens[m.to]) {
		return false
	}
	if m.named {
		return r.follows(m.from, 0, tagThe) && !slices.ContainsFunc(all, func(o mention) bool { return o.solid && segment.covers(o.span) })
	}
	return m.lines[0].alike || r.follows(m.from, 0, tagThe) && r.holds(span{m.to, min(m.to+1, segment.to)}, tagPronoun, tagCount)
}

func (r *reader) castMentions(mentions []mention) {
	spans := spansOf(mentions)
	for i, role := range r.roles(spans) {
		if mentions[i].role = role; i > 0 && role.wanted() && r.dependsOn(spans[i], spans[i-1]) {
			mentions[i].role, mentions[i].describes = neutral, true
		}
	}
}

// dependsOn reports whether goods only help to describe those before them, as in "the lamp for my desk".
func (r *reader) dependsOn(thing, earlier span) bool {
	segment, between := r.segment(thing.from), span{min(earlier.to, thing.from), thing.from}
	return segment.covers(earlier) && !r.holds(span{between.from, segment.to}, predicateTags...) && !r.holds(between, tagOr, tagCount) &&
		slices.ContainsFunc(r.tokens[between.from:between.to], func(t token) bool {
			return t.script == letters && r.language.common[t.word] && !r.language.links[t.word]
		})
}

// strangers are the products in the text that no mention accounts for. A word that once stands with a
// mention, as in "bottles of oil", is a name for it throughout.
func (r *reader) strangers() []cue {
	products := filter(r.language.goodsIn(r.tokens), func(c cue) bool {
		return c.tag == tagProduct && !r.taken[c.from] && !r.language.common[r.tokens[c.from].word]
	})
	known := map[meaning]bool{}
	for _, c := range products {
		known[c.meaning] = known[c.meaning] || slices.ContainsFunc(r.mentions, func(m mention) bool {
			return m.solid && (m.distance(c.span) == 0 || m.from == c.to+1 && r.linked(c.to, m.from))
		})
	}
	return filter(products, func(c cue) bool { return !known[c.meaning] })
}
