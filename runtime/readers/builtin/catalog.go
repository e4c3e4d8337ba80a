package builtin

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/refundry/refundry/domain/order"
)

// weight is how much a term says about a line.
type weight int

const (
	traitWeight weight = 1 // a colour or size, by any of its names
	wordWeight  weight = 2 // a word of the variant
	titleWeight weight = 3 // a word of the title
	kindWeight  weight = 4 // a kind of product in the title: "tent" in "Tent Footprint"
	headWeight  weight = 8 // what the product is: "footprint"
)

// entry is an order's line with the terms that may name it.
type entry struct {
	order.Line
	order order.ID
	terms map[string]weight
	// head is the root of the title's main noun, and pluralName is set for "Socks".
	head       string
	pluralName bool
	// measure is the variant's first number.
	measure float64
	// alike is set if another line has the same head, so that a colour or a size alone may name it.
	alike bool
}

// catalog lists the lines under each of their terms.
func (l *language) catalog(orders []order.Order) map[string][]*entry {
	var entries []*entry
	byHead := map[string][]*entry{}
	for _, t := range l.titles(orders) {
		e := l.describe(t)
		entries, byHead[e.head] = append(entries, e), append(byHead[e.head], e)
	}
	for _, alike := range byHead {
		compare(alike)
	}
	index := map[string][]*entry{}
	for _, e := range entries {
		for term := range e.terms {
			index[term] = append(index[term], e)
		}
	}
	return index
}

// compare lets "the big one" name the larger of two that differ by a number.
func compare(alike []*entry) {
	for _, e := range alike {
		e.alike = len(alike) > 1
	}
	if len(alike) != 2 || alike[0].measure == alike[1].measure || min(alike[0].measure, alike[1].measure) == 0 {
		return
	}
	slices.SortFunc(alike, func(a, b *entry) int { return cmp.Compare(a.measure, b.measure) })
	alike[0].add(meaning{tag: tagTrait, name: "small"}.term(), traitWeight)
	alike[1].add(meaning{tag: tagTrait, name: "large"}.term(), traitWeight)
}

func (e *entry) add(term string, w weight) { e.terms[term] = max(e.terms[term], w) }

// describe gives a line the terms by which a ticket in l may name it.
func (l *language) describe(line title) *entry {
	e := &entry{Line: line.Line, order: line.order, terms: map[string]weight{}}
	own := line.language
	title, head := own.rewrite(line.tokens), own.headOf(line.tokens)
	for part, tokens := range [][]token{title, own.rewrite(tokenize(line.Variant))} {
		isTitle, traits := part == 0, make([]bool, len(tokens))
		for _, c := range goodsIn(tokens) {
			switch {
			case c.tag == tagTrait:
				e.add(c.term(), traitWeight)
				traits[c.from] = true
			case isTitle && c.holds(head):
				e.add(c.term(), headWeight)
			case isTitle:
				e.add(c.term(), kindWeight)
			}
		}
		for i, t := range tokens {
			w := wordWeight
			if isTitle && t.script != digits && !traits[i] && (t.script == ideograph || len(t.word) > 2) {
				w = titleWeight
			}
			if t.script == digits && e.measure == 0 {
				e.measure, _ = strconv.ParseFloat(t.word, 64)
			}
			if term, _ := l.term(tokens, i); term != "" && !own.links[t.word] {
				e.add(term, w)
			}
		}
	}
	if head >= 0 {
		e.head, e.pluralName = l.root(title[head].word), own.plural(title[head].word)
		e.add(e.head, headWeight)
	}
	if sku := tokenize(line.SKU); len(sku) > 1 {
		e.add(spelled(sku), headWeight)
	}
	return e
}

// term is what the token at i is looked up by, and how many tokens that takes: a root, or a pair of ideographs.
func (l *language) term(tokens []token, i int) (string, int) {
	switch {
	case tokens[i].script == symbol:
		return "", 0
	case tokens[i].script != ideograph:
		return l.root(tokens[i].word), 1
	case i+1 < len(tokens) && tokens[i+1].script == ideograph && tokens[i+1].pause == joined:
		return tokens[i].word + tokens[i+1].word, 2
	}
	return "", 0
}
