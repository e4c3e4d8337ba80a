package order

import (
	"cmp"
	"maps"
	"slices"

	"github.com/refundry/refundry/domain/words"
)

// Shift is how an order's facts differ from an earlier statement.
type Shift struct {
	// Before no longer holds, and Now is new. Both are English sentences with ids, as the audit record keeps them.
	Before, Now []string
	// texts has the coded form of each sentence. It is empty for a statement of version 1, which has only sentences.
	texts map[string]words.Text
}

// Any reports whether anything differs.
func (s Shift) Any() bool { return len(s.Before)+len(s.Now) > 0 }

// OnlyNew leaves out what no longer holds.
func (s Shift) OnlyNew() Shift { return Shift{Now: s.Now, texts: s.texts} }

// Lines lists the differences in English.
func (s Shift) Lines() []string {
	var lines []string
	for _, fact := range s.Before {
		lines = append(lines, "Before: "+fact)
	}
	for _, fact := range s.Now {
		lines = append(lines, "Now: "+fact)
	}
	return lines
}

// Texts lists the differences for finance, with goods named by their titles and payments by their methods.
func (s Shift) Texts() []words.Text {
	var texts []words.Text
	for _, sentence := range s.Before {
		texts = append(texts, words.Of("order.before", words.Args{"fact": s.text(sentence)}))
	}
	for _, sentence := range s.Now {
		texts = append(texts, words.Of("order.now", words.Args{"fact": s.text(sentence)}))
	}
	return texts
}

func (s Shift) text(sentence string) words.Text {
	return cmp.Or(s.texts[sentence], words.Plain(sentence))
}

// Since compares the order with an earlier statement of it.
func (o Order) Since(earlier Statement) Shift {
	if o.unchangedSince(earlier) {
		return Shift{}
	}
	shift, goods := o.since(earlier, false), o.since(earlier, true)
	shift.Before = append(shift.Before, goods.Before...)
	shift.Now = append(shift.Now, goods.Now...)
	maps.Copy(shift.texts, goods.texts)
	return shift
}

// MoneySince is Since without the facts about goods.
func (o Order) MoneySince(earlier Statement) Shift {
	if o.unchangedSince(earlier) {
		return Shift{}
	}
	return o.since(earlier, false)
}

// unchangedSince finds the usual case quickly: the same facts, listed in the same order.
func (o Order) unchangedSince(earlier Statement) bool {
	return slices.EqualFunc(earlier.Facts, o.Statement().Facts, Fact.same)
}

func (o Order) since(earlier Statement, goods bool) Shift {
	if earlier.Version < statementVersion {
		return o.sinceV1(earlier, goods)
	}
	before, now := about(earlier.Facts, goods), about(o.Statement().Facts, goods)
	gone, added := without(before, now, Fact.key), without(now, before, Fact.key)
	texts := map[string]words.Text{}
	for _, fact := range slices.Concat(gone, added) {
		texts[o.sentence(fact)] = o.factText(fact)
	}
	return Shift{Before: o.inWords(gone), Now: o.inWords(added), texts: texts}
}

func about(facts []Fact, goods bool) []Fact {
	return filter(facts, func(f Fact) bool { return f.aboutGoods() == goods })
}

// without lists the items that others lacks. Each of others cancels one item, so that a repeated item counts twice.
func without[T any](items, others []T, key func(T) string) []T {
	counts := make(map[string]int, len(others))
	for _, other := range others {
		counts[key(other)]++
	}
	var left []T
	for _, item := range items {
		k := key(item)
		if counts[k] == 0 {
			left = append(left, item)
			continue
		}
		counts[k]--
	}
	return left
}
