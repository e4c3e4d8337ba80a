package builtin

import (
	"cmp"
	"slices"

	"github.com/refundry/refundry/domain/order"
)

// title is an order's line with the language that its title is in, which need not be the customer's.
type title struct {
	order.Line
	order    order.ID
	tokens   []token
	language *language
}

// titles gives each line the language that knows most of its title. A tie goes to the one that knows
// most of all the titles, and then to l.
func (l *language) titles(orders []order.Order) (titles []title) {
	all := allLanguages()
	var scores [][]int
	totals := make([]int, len(all))
	for _, order := range orders {
		for _, line := range order.Lines {
			t, own := title{Line: line, order: order.ID, tokens: tokenize(line.Title)}, make([]int, len(all))
			for i, candidate := range all {
				own[i] = candidate.titleWords(t.tokens)
				totals[i] += own[i]
			}
			titles, scores = append(titles, t), append(scores, own)
		}
	}
	for n, own := range scores {
		best := slices.Index(all, l)
		for i := range all {
			if cmp.Or(own[i]-own[best], totals[i]-totals[best]) > 0 {
				best = i
			}
		}
		titles[n].language = all[best]
	}
	return titles
}

// titleWords counts what l knows of a title: its names of goods, the words that join them, and its ideographs.
// The words of a ticket are no evidence, or "Rotary" would be Spanish for broken.
func (l *language) titleWords(tokens []token) int {
	n := len(l.goodsIn(l.rewrite(tokens)))
	for _, t := range tokens {
		if len(t.word) > 1 && (l.links[t.word] || l.titleEnds[t.word]) || t.script == ideograph && l.known[t.word] {
			n++
		}
	}
	return n
}

// rewrite returns the tokens in the spelling that l's lists use.
func (l *language) rewrite(tokens []token) []token {
	if !slices.ContainsFunc(tokens, func(t token) bool { return l.rewrites[t.word] != "" }) {
		return tokens
	}
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		tokens[i].word = cmp.Or(l.rewrites[t.word], t.word)
	}
	return tokens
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
