package order

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/sha"
)

// Stored approvals can never be rewritten, and those of version 1 hold sentences in place of facts.
// This file compares an order with them, by putting its facts into the same sentences.

func (o Order) sentencesV1(goods bool) []string { return o.inWords(about(o.Statement().Facts, goods)) }

func (o Order) digestV1() sha.Hash {
	sentences := slices.Concat(o.sentencesV1(false), o.sentencesV1(true))
	return sha.Of([]byte(strings.Join(sentences, "\n")))
}

func (o Order) sinceV1(earlier Statement, goods bool) Shift {
	before := earlier.Money
	if goods {
		before = earlier.Goods
	}
	now := o.titledAsIn(earlier).sentencesV1(goods)
	itself := func(sentence string) string { return sentence }
	return Shift{Before: without(before, now, itself), Now: without(now, before, itself)}
}

// titledAsIn gives each line the name that it has in a statement of version 1, so that a new title is no change.
func (o Order) titledAsIn(earlier Statement) Order {
	names := map[LineID]string{}
	for _, sentence := range earlier.Money {
		// "Line 1: 2 × Desk Lamp (black), paid 118.80 USD"
		start, rest, _ := strings.Cut(sentence, " × ")
		start, isLine := strings.CutPrefix(start, "Line ")
		idEnd, nameEnd := strings.LastIndex(start, ": "), strings.LastIndex(rest, ", paid ")
		if isLine && idEnd >= 0 && nameEnd >= 0 {
			names[LineID(start[:idEnd])] = rest[:nameEnd]
		}
	}
	o.Lines = slices.Clone(o.Lines)
	for i, line := range o.Lines {
		if name, stated := names[line.ID]; stated {
			o.Lines[i].Title = name
			o.Lines[i].Variant = ""
		}
	}
	return o
}
