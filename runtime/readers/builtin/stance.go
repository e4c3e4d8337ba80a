package builtin

import (
	"slices"
	"strings"
)

// stance is how a phrase about refunding, returning or cancelling is meant.
type stance uint8

const (
	mentioned  stance = iota // spoken of, and not asked for
	refused                  // "I don't want a refund"
	threatened               // "if it is not here by Friday"
	enquired                 // part of a question about the rules, or about an earlier refund
	loose                    // has the order or "it" for its object, deep in a sentence with no wish
	implied                  // stands alone, or in a subject
	asked
)

func (r *reader) stance(c cue) stance {
	sentence, clause, segment := r.sentence(c.from), r.clause(c.from), r.segment(c.from)
	before := span{sentence.from, c.from}
	wishedBefore := r.follows(c.from, 6, tagWish)
	wished := wishedBefore || r.holds(span{c.to, min(c.to+2, sentence.to)}, tagWish) && !r.isQuestion(clause)
	switch {
	case r.negated(c):
		return refused
	case r.holds(clause, tagPolicy, tagGeneral), r.holds(before, tagGeneral),
		r.holds(clause, tagCategory) && r.isQuestion(clause) && !r.has(tagMind, tagDamaged, tagWrong),
		r.holds(segment, tagStatus) && c.tag != tagDemand,
		r.holds(segment, tagAwaiting) && c.tag == tagRefund && !wished:
		return enquired
	case r.holds(before, tagCondition, tagOtherwise) && !r.holds(before, tagRefund, tagDemand, tagCancel),
		r.holds(span{c.to, clause.to}, tagCondition), r.follows(c.from, 5, tagUndecided):
		return threatened
	case r.reported(c), r.holds(segment, tagPast) && !wishedBefore, r.holds(c.span, tagTopic) && !wishedBefore, c.tag == tagRemove && !r.namesGoods(segment):
		return mentioned
	case c.tag == tagDemand && !r.tokens[c.from].inSubject:
		return asked
	case r.holds(segment, tagEarlier) && (!wishedBefore || r.holds(span{c.to, clause.to}, tagQuestion)):
		return enquired
	case r.tokens[c.from].inSubject, c.tag == tagUnwanted:
		return implied
	case wished:
		return asked
	case r.isQuestion(clause) && !r.holds(sentence, tagMind, tagOwnMistake) && c.from > segment.from && clause.to-clause.from > r.language.Brief:
		return enquired
	case c.tag == tagRefund && r.holds(segment, tagReceived) && !r.holds(segment, faultTags...):
		return mentioned
	case c.from-segment.from <= 1 && !r.follows(c.from, 0, tagThe), segment.to-segment.from-(c.to-c.from) <= r.language.Brief:
		return implied
	case c.tag != tagRefund && r.holds(span{c.to, min(c.to+2, segment.to)}, tagOrder, tagWhole, tagPronoun):
		return loose
	}
	return mentioned
}

func (r *reader) isQuestion(clause span) bool {
	last := clause.to - 1
	after := strings.TrimLeft(r.source(last)[r.tokens[last].end:], " ")
	return strings.HasPrefix(after, "?") || strings.HasPrefix(after, "？") || r.holds(clause, tagQuestion)
}

// reported tells "you promised a refund" from "you promised, and now I want a refund".
func (r *reader) reported(c cue) bool {
	before := r.ending(c.from, 5, tagReported, tagWish)
	if len(before) == 0 {
		return false
	}
	last := before[len(before)-1]
	return last.tag == tagReported || r.follows(last.from, 1, tagReported)
}

func (r *reader) namesGoods(s span) bool {
	return r.holds(s, tagCount, tagAll) || r.holds(s, tagInOrder) && r.holds(s, tagThe) ||
		slices.ContainsFunc(goodsIn(r.tokens[s.from:s.to]), func(c cue) bool { return c.tag == tagProduct })
}
