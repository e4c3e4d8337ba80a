package builtin

import (
	"slices"
	"sort"
)

// all lists the phrases with any of these tags.
func (m *message) all(tags ...tag) []cue { return m.within(span{0, len(m.tokens)}, tags...) }

func (m *message) has(tags ...tag) bool { return len(m.all(tags...)) > 0 }

// within lists the phrases with any of these tags that begin in s.
func (m *message) within(s span, tags ...tag) (found []cue) {
	first, _ := slices.BinarySearchFunc(m.cues, s.from, func(c cue, from int) int { return c.from - from })
	for _, c := range m.cues[first:] {
		if c.from >= s.to {
			break
		}
		if slices.Contains(tags, c.tag) {
			found = append(found, c)
		}
	}
	return found
}

func (m *message) holds(s span, tags ...tag) bool { return len(m.within(s, tags...)) > 0 }

// ending lists the phrases that end at most reach tokens before token i, in its segment.
func (m *message) ending(i, reach int, tags ...tag) []cue {
	return slices.DeleteFunc(m.within(span{max(m.segment(i).from, i-maxPhrase), i}, tags...), func(c cue) bool { return c.to > i || i-c.to > reach })
}

func (m *message) follows(i, reach int, tags ...tag) bool {
	return len(m.ending(i, reach, tags...)) > 0
}

// around is the run of tokens that share token i's number.
func (m *message) around(i int, number func(i int) int) span {
	find := func(n int) int { return sort.Search(len(m.tokens), func(j int) bool { return number(j) >= n }) }
	return span{find(number(i)), find(number(i) + 1)}
}

func (m *message) sentence(i int) span {
	return m.around(i, func(j int) int { return m.tokens[j].sentence })
}

func (m *message) clause(i int) span {
	return m.around(i, func(j int) int { return m.tokens[j].clause })
}

func (m *message) segment(i int) span {
	return m.around(i, func(j int) int { return m.tokens[j].segment })
}

// negated reports whether a "not" reaches c. Another statement between them takes the "not" for itself.
func (m *message) negated(c cue) bool {
	return slices.ContainsFunc(m.ending(c.from, 4, tagNot), func(not cue) bool {
		return !m.holds(span{not.to, c.from}, tagExchange, tagFine, tagKeep, tagMind, tagDamaged, tagReceived, tagOrder, tagMissing, tagUnusual)
	})
}

// affirmed is all, less what is negated.
func (m *message) affirmed(tags ...tag) []cue { return slices.DeleteFunc(m.all(tags...), m.negated) }

func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
