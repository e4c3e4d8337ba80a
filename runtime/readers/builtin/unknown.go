package builtin

import (
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// unknownWords counts the words that no rule accounts for.
func (r *reader) unknownWords() int { return r.unknownAmong(span{0, len(r.tokens)}) }

func (r *reader) unknownAmong(s span) (n int) {
	for i := s.from; i < s.to; i++ {
		t := r.tokens[i]
		known := t.script == symbol || t.script == digits || r.language.common[t.word] || r.taken[i] || r.holds(span{i, i + 1}, phraseTags...)
		if !known && !slices.ContainsFunc(r.mentions, func(m mention) bool { return m.holds(i) }) {
			n++
		}
	}
	return n
}

// namesUnknown reports whether a request or a fault is about "the something" that is no word we know.
// It may be another line of the order, under a name that we lack.
func (r *reader) namesUnknown() bool {
	return slices.ContainsFunc(slices.Concat(r.requests, r.affirmed(faultTags...)), func(c cue) bool { return r.unknownIn(r.segment(c.from)) })
}

// cancelsUnknown reports whether what is cancelled is "the something", which need not be goods at all.
func (r *reader) cancelsUnknown() bool {
	return !r.asksForOrder() && slices.ContainsFunc(r.requests, func(c cue) bool {
		return c.tag == tagCancel && r.unknownIn(span{c.to, min(c.to+3, r.segment(c.from).to)})
	})
}

func (r *reader) unknownIn(segment span) bool {
	if slices.ContainsFunc(r.mentions, func(m mention) bool { return m.overlaps(segment) }) {
		return false
	}
	return slices.ContainsFunc(r.within(segment, tagThe), func(the cue) bool {
		return the.to < segment.to && r.tokens[the.to].script == letters && !r.language.knows(r.tokens[the.to])
	})
}

// mayNameGoods reports whether a request that seems to name no goods may do so in words that we lack.
func (r *reader) mayNameGoods() bool {
	if !r.asksForOrder() && !r.has(tagThe, tagPronoun) {
		return r.unknownWords() > r.language.Brief/2 ||
			slices.ContainsFunc(r.requests, func(c cue) bool { return r.unknownAmong(r.segment(c.from)) > 1 })
	}
	return r.namesUnknown() || slices.ContainsFunc(r.requests, func(c cue) bool {
		return slices.ContainsFunc(r.within(r.segment(c.from), tagOrder), func(order cue) bool {
			return r.unknownAmong(span{min(order.to, c.to), max(order.from, c.from)}) > 1
		})
	})
}

// listedWithUnknown reports whether m stands in a list beside "the something".
func (r *reader) listedWithUnknown(m mention) bool {
	sentence := r.sentence(m.from)
	return slices.ContainsFunc(r.within(span{max(sentence.from, m.from-6), min(sentence.to, m.to+3)}, tagThe, tagOutOf), func(the cue) bool {
		if the.to >= sentence.to || r.tokens[the.to].script != letters || r.unknownAmong(span{the.to, the.to + 1}) == 0 {
			return false
		}
		between := span{min(m.to, the.to), max(m.from, the.from)}
		listed := r.holds(between, tagAnd, tagOr) || r.tokens[m.from].clause != r.tokens[the.from].clause
		other := r.segment(the.to)
		return listed && !r.holds(between, tagBut) && (other.covers(m.span) || !r.holds(other, tagFine, tagKeep, tagNot) && r.listItem(the, other, m))
	})
}

// listedWithUnnamed reports whether m is followed by a bare "and those too".
func (r *reader) listedWithUnnamed(m mention) bool {
	from := r.segment(m.to - 1).to
	if from >= r.sentence(m.from).to || !r.holds(span{from, from + 1}, tagAnd) {
		return false
	}
	next := r.segment(from)
	return next.to-next.from <= r.language.Brief+1 && r.holds(next, tagThe) && !r.holds(next, predicateTags...) && !r.holds(next, tagMind, tagPart) &&
		!slices.ContainsFunc(r.mentions, func(o mention) bool { return o.overlaps(next) })
}

// listItem tells "and the thing" from "and the thing is loose", which goes on about the same goods.
func (r *reader) listItem(the cue, segment span, m mention) bool {
	return (the.from <= segment.from+1 || the.from < m.from) && !slices.ContainsFunc(r.mentions, func(o mention) bool { return o.overlaps(segment) }) &&
		(the.from < m.from || !r.holds(segment, faultTags...)) &&
		(r.bare(span{the.to, the.to + 1}, segment) || r.holds(segment, tagInOrder) || r.holds(segment, requestTags...))
}

// countsUnknown reports whether "two somethings" fits a line that is not asked for, and none that is.
func (r *reader) countsUnknown(o order.Order, units order.Units, counts []count) bool {
	return slices.ContainsFunc(counts, func(c count) bool {
		fits := filter(o.Lines, func(l order.Line) bool { return l.Quantity >= c.value })
		return len(fits) > 0 && !c.role.spared() && r.unknownAmong(span{c.to, min(c.to+1, r.segment(c.from).to)}) > 0 &&
			!slices.ContainsFunc(fits, func(l order.Line) bool { return units[l.ID] > 0 })
	})
}

// weighStrangers doubts a request for a product that the order does not have.
func (r *reader) weighStrangers(order order.Order) {
	strangers := r.strangers()
	if len(strangers) == 0 || r.Request.Reason == policy.WrongItem && len(r.mentions) > 0 {
		return
	}
	things := append(spansOf(strangers), spansOf(r.mentions)...)
	slices.SortFunc(things, func(a, b span) int { return a.from - b.from })
	for i, role := range r.roles(things) {
		strange := !slices.ContainsFunc(r.mentions, func(m mention) bool { return m.span == things[i] })
		beside := slices.ContainsFunc(r.mentions, func(m mention) bool { return r.segment(things[i].from).covers(m.span) })
		if strange && (role == givenUp && !beside || role == faulty && !beside && len(order.Lines) > 1 || len(r.mentions) == 0 && !r.asksForOrder() && !r.asksForWhole()) {
			r.unsure(otherGoods)
		}
	}
}
