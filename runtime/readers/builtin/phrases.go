package builtin

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/runtime/readers/exact"
)

// phrase is some words of a ticket, with what they mean.
type phrase struct {
	exact.Span
	kind kind
	// For goods, lines are those that the words may name. plural is set if they have an "s" that the title lacks.
	lines  []lineOf
	plural bool
}

type lineOf struct {
	order order.ID
	line  order.LineID
}

func (p phrase) count() int {
	n, _ := strconv.Atoi(string(p.kind)) // any other kind counts nothing
	return n
}

// names maps each way of naming goods to the lines that it fits. That is the whole name, the variant, or the end of
// the title, such as "lamp" for a Desk Lamp. A title's first word counts too in the languages that put the noun there.
type names map[string][]lineOf

// nameLike leaves out a number, a size and a single Chinese character.
var nameLike = regexp.MustCompile(`\pL{3}|\pL.*\s.*\pL`)

func namesOf(orders []order.Order, l language) names {
	all := names{}
	for _, o := range orders {
		for _, line := range o.Lines {
			title := split(line.Title)
			keys := []string{keyOf(split(line.Variant)), keyOf(split(line.Name()))}
			for i := max(0, len(title)-maxPhrase); i < len(title); i++ {
				keys = append(keys, keyOf(title[i:]))
			}
			if len(title) > 0 && (l.code == "es" || l.code == "fr") {
				keys = append(keys, title[0].text)
			}
			for _, key := range lo.Uniq(keys) {
				if nameLike.MatchString(key) {
					all[key] = append(all[key], lineOf{o.ID, line.ID})
				}
			}
		}
	}
	return all
}

// phrasesOf splits words into the longest phrases that are known. numbers are where the text has an order's number.
func phrasesOf(words []word, l language, products names, numbers []exact.Span) (found []phrase) {
	for len(words) > 0 {
		p, length := phrase{kind: unknown}, 1
		for n := 1; n <= min(maxPhrase, len(words)); n++ {
			if longer, known := meaning(keyOf(words[:n]), l, products); known {
				p, length = longer, n
			}
		}
		p.Span = exact.Span{Start: words[0].Start, End: words[length-1].End}
		if slices.ContainsFunc(numbers, func(at exact.Span) bool { return at.Start <= p.Start && p.End <= at.End }) {
			p = phrase{Span: p.Span, kind: number}
		}
		found, words = append(found, p), words[length:]
	}
	return found
}

func meaning(key string, l language, products names) (phrase, bool) {
	if meant, known := l.phrases[key]; known {
		return phrase{kind: meant}, true
	}
	for _, singular := range []string{key, strings.TrimSuffix(key, "s"), strings.TrimSuffix(key, "es")} {
		if lines := products[singular]; lines != nil {
			return phrase{kind: goods, lines: lines, plural: singular != key}, true
		}
	}
	n, err := strconv.Atoi(key)
	return phrase{kind: kind(strconv.Itoa(n))}, err == nil && n > 0 && n <= 10
}

// withoutName drops the name under a sign-off.
func withoutName(phrases []phrase) []phrase {
	const longestName = 3
	for i := max(0, len(phrases)-1-longestName); i < len(phrases); i++ {
		if phrases[i].kind == signOff && lo.EveryBy(phrases[i+1:], func(p phrase) bool { return p.kind == unknown }) {
			return phrases[:i]
		}
	}
	return phrases
}
