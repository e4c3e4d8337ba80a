package builtin

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/refundry/refundry/runtime/refund"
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
	refund.Line
	order refund.OrderID
	terms map[string]weight
	// head is the root of the title's main noun, and pluralName is set for "Socks".
	head       string
	pluralName bool
	// measure is the variant's first number.
	measure float64
	// alike is set if another line has the same head, so that a colour or a size alone may name it.
	alike bool
}

func (m meaning) term() string { return string(m.tag) + ":" + m.name }

func (l *language) addGoods(kind tag, groups map[string]string) {
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		for name := range strings.FieldsSeq(groups[group]) {
			key := ""
			for _, t := range tokenize(name) {
				if _, begun := l.goods[key]; !begun {
					l.goods[key] = nil
				}
				key += l.root(t.word) + " "
				l.known[t.word], l.known[l.root(t.word)] = true, true
			}
			if means := (meaning{tag: kind, name: group}); !slices.Contains(l.goods[key], means) {
				l.goods[key] = append(l.goods[key], means)
			}
		}
	}
}

// goodsIn finds the longest names of products and traits. It tries every language, since a shop's titles
// need not be in its customer's.
func goodsIn(tokens []token) (found []cue) {
	for _, l := range languages() {
		found = append(found, l.goodsIn(tokens)...)
	}
	return found
}

func (l *language) goodsIn(tokens []token) (found []cue) {
	for from := 0; from < len(tokens); {
		var longest []meaning
		key, end := "", from+1
		for to := from; to < len(tokens) && (to == from || tokens[to].pause < comma); to++ {
			key += l.root(tokens[to].word) + " "
			meanings, begun := l.goods[key]
			if !begun {
				break
			}
			if meanings != nil {
				longest, end = meanings, to+1
			}
		}
		for _, means := range longest {
			found = append(found, cue{meaning: means, span: span{from, end}})
		}
		from = end
	}
	return found
}

// catalog lists the lines under each of their terms.
func (l *language) catalog(orders []refund.Order) map[string][]*entry {
	var entries []*entry
	byHead := map[string][]*entry{}
	for _, order := range orders {
		for _, line := range order.Lines {
			e := l.describe(order.ID, line)
			entries, byHead[e.head] = append(entries, e), append(byHead[e.head], e)
		}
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

func (l *language) describe(order refund.OrderID, line refund.Line) *entry {
	e := &entry{Line: line, order: order, terms: map[string]weight{}}
	title, variant := tokenize(line.Title), tokenize(line.Variant)
	own := detect(title, l.code)
	head := own.headOf(title)
	for part, tokens := range [][]token{title, variant} {
		for i := range tokens {
			tokens[i].word = cmp.Or(own.rewrites[tokens[i].word], tokens[i].word)
		}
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

// headOf finds a title's main noun: the first or the last word before any "with" or "for".
func (l *language) headOf(title []token) int {
	head := -1
	for i, t := range title {
		if head >= 0 && (l.HeadFirst || t.pause >= comma || l.titleEnds[t.word] && t.pause != joined || t.script == ideograph && l.titleEnds[t.word]) {
			break
		}
		measured := i > 0 && title[i-1].script == digits && t.script == letters && (t.pause == joined || len(t.word) <= 2)
		if t.script == ideograph || t.script == letters && len(t.word) > 2 && !measured && !l.titleEnds[t.word] {
			head = i
		}
	}
	return head
}
