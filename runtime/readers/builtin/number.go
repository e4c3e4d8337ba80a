package builtin

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/order"
)

// minDigits is the fewest digits that are taken for an order number with no "#" before them.
const minDigits = 3

// reference is an order number in the text.
type reference struct {
	span
	// order indexes the sender's orders, and is -1 for a number that is none of theirs.
	order int
}

// orderNames knows each order by its id and number, and by the number's digits alone.
type orderNames struct {
	exact, bare map[string][]int
	lengths     map[int]bool
}

func digitsOf(tokens []token) (all string) {
	for _, t := range tokens {
		if t.script == digits {
			all += t.word
		}
	}
	return all
}

func spelled(tokens []token) string {
	return strings.TrimPrefix(strings.Join(wordsOf(tokens), ""), "#")
}

func namesOf(orders []order.Order) orderNames {
	names := orderNames{map[string][]int{}, map[string][]int{}, map[int]bool{}}
	for i, o := range orders {
		label := tokenize(o.Label())
		for _, name := range slices.Compact([]string{spelled(label), spelled(tokenize(string(o.ID)))}) {
			names.exact[name] = append(names.exact[name], i)
		}
		names.bare[digitsOf(label)], names.lengths[len(digitsOf(label))] = append(names.bare[digitsOf(label)], i), true
	}
	return names
}

// references finds the order numbers. One that is not the sender's counts if it is introduced as an order
// number, or looks like theirs.
func (m *message) references(names orderNames) (found []reference) {
	const maxParts = 12
	partOf := func(i int) bool { return m.tokens[i].script == letters || m.tokens[i].script == digits }
	for from, to := 0, 1; from < len(m.tokens); from, to = to, to+1 {
		for partOf(from) && to < len(m.tokens) && to-from < maxParts && partOf(to) && m.tokens[to].pause == joined {
			to++
		}
		at := span{from, to}
		if to-from > 1 && m.tokens[from].script == letters && m.language.knows(m.tokens[from]) && names.exact[spelled(m.tokens[from:to])] == nil && len(m.tokens[from].word) > 1 {
			at.from++ // "order4317"
		}
		run := m.tokens[at.from:at.to]
		number, introduced := digitsOf(run), m.introduced(at.from)
		hashed := at.from > 0 && m.tokens[at.from-1].word == "#"
		if number == "" || len(number) < minDigits && !hashed || m.measures(at) && !hashed && (!introduced || len(number) <= minDigits) || m.follows(at.from, 1, tagLabel) {
			continue
		}
		matches := names.exact[spelled(run)]
		if matches == nil && spelled(run) == number {
			matches = names.bare[number]
		}
		switch {
		case len(matches) == 1:
			found = append(found, reference{at, matches[0]})
		case strings.Contains(number, "."):
		case introduced, len(matches) > 1, len(number) > minDigits && m.standsAlone(at) &&
			(names.lengths[len(number)] || m.tokens[from].inSubject || m.holds(m.sentence(from), tagOrder, tagInOrder)):
			found = append(found, reference{at, -1})
		}
	}
	return found
}

// introduced reports whether "#" or a word for an order comes just before token i.
func (m *message) introduced(i int) bool {
	return i > 0 && m.tokens[i-1].word == "#" ||
		slices.ContainsFunc(m.within(span{max(0, i-8), i}, tagOrder, tagInOrder, tagWhole, tagCancel), func(c cue) bool {
			return c.to <= i && i-c.to <= 2 && !slices.ContainsFunc(m.tokens[c.to:i], func(t token) bool { return t.script == digits })
		})
}

// measures reports whether a number is a price, a size or a time.
func (m *message) measures(at span) bool {
	return at.from > 0 && m.tokens[at.from-1].word == currency || m.holds(span{at.from + 1, min(at.to+1, m.clause(at.from).to)}, tagUnit)
}

func (m *message) isPrice(i int) bool {
	return i > 0 && m.tokens[i-1].word == currency || i+1 < len(m.tokens) && m.tokens[i+1].word == currency
}

// standsAlone rules out years, dates and parts of telephone numbers.
func (m *message) standsAlone(at span) bool {
	numeric := func(i int) bool { return i >= 0 && i < len(m.tokens) && m.tokens[i].script == digits }
	word := m.tokens[at.to-1].word
	year := len(word) == 4 && word >= "2015" && word <= "2035"
	return !year && (!numeric(at.from-1) || m.tokens[at.from].pause >= comma) && (!numeric(at.to) || m.tokens[at.to].pause >= comma) &&
		numeric(at.to-1) && (at.to-at.from == 1 || !numeric(at.from))
}
