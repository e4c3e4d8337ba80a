package builtin

import (
	"slices"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// readReason takes the one reason that is given. With none, the customer has changed their mind.
func (r *reader) readReason() policy.Reason {
	given := filter(r.affirmed(tagDuplicate, tagDamaged, tagWrong, tagMissing, tagNotReceived), func(c cue) bool {
		inName := slices.ContainsFunc(r.mentions, func(m mention) bool { return m.covers(c.span) && m.span != c.span })
		return !inName && !r.follows(c.from, 4, tagCondition) && (c.tag != tagWrong || !r.has(tagOwnMistake))
	})
	for _, m := range r.mentions {
		if said := r.ending(m.from, 0, tagWithout); len(said) > 0 && m.solid && len(given) == 0 {
			given = []cue{{meaning: meaning{tag: tagMissing}, span: span{said[0].from, m.to}}}
		}
	}
	if len(given) == 0 {
		if c, ok := r.sentOther(); ok {
			given = []cue{c}
		}
	}
	if len(given) == 0 {
		if said := r.all(tagMind, tagOwnMistake); len(said) > 0 {
			r.mark(agent.TheReason, said[0].span)
		}
		return policy.ChangedMind
	}
	first := given[0]
	for _, c := range given {
		if !sameStory(policy.Reason(c.tag), policy.Reason(first.tag)) {
			r.unsure(manyReasons)
		}
	}
	if first.tag == tagDamaged && r.has(tagOwnMistake, tagMind) || first.tag == tagWrong && r.has(tagMind) && !r.has(tagReceived) {
		r.unsure(whichReason)
	}
	r.mark(agent.TheReason, first.span)
	return policy.Reason(first.tag)
}

func absent(reason policy.Reason) bool {
	return reason == policy.NotReceived || reason == policy.MissingItem
}

func sameStory(a, b policy.Reason) bool { return a == b || absent(a) && absent(b) }

// sentOther reads "I ordered blue and got green": what came is a thing, a colour or a size that was not ordered.
func (r *reader) sentOther() (cue, bool) {
	if r.has(tagOwnMistake) {
		return cue{}, false
	}
	goods := r.language.goodsIn(r.tokens)
	for _, ordered := range r.all(tagBought) {
		for _, got := range r.affirmed(tagReceived) {
			came, wanted := span{got.to, r.segment(got.from).to}, span{ordered.to, r.segment(ordered.from).to}
			if apart := r.tokens[got.from].sentence - r.tokens[ordered.from].sentence; apart < -1 || apart > 1 || came.overlaps(wanted) && got.from < ordered.from {
				continue
			}
			if got.from > ordered.from {
				wanted.to = min(wanted.to, got.from)
			}
			if differ(r.described(came, goods), r.described(wanted, goods)) {
				return cue{meaning: meaning{tag: tagWrong}, span: span{got.from, came.to}}, true
			}
		}
	}
	return cue{}, false
}

// described lists the products, traits and sizes in s.
func (r *reader) described(s span, goods []cue) (said []meaning) {
	for _, c := range goods {
		if s.covers(c.span) {
			said = append(said, c.meaning)
		}
	}
	for i := s.from; i < s.to; i++ {
		if r.tokens[i].script == digits && r.follows(i, 1, tagArticle, tagLabel, tagOutOf) {
			said = append(said, meaning{tag: tagUnit, name: r.tokens[i].word})
		}
	}
	return said
}

// differ reports whether both sides name something of one kind, and never the same.
func differ(came, wanted []meaning) bool {
	return slices.ContainsFunc([]tag{tagProduct, tagTrait, tagUnit}, func(kind tag) bool {
		ofKind := func(m meaning) bool { return m.tag == kind }
		return slices.ContainsFunc(came, ofKind) && slices.ContainsFunc(wanted, ofKind) &&
			!slices.ContainsFunc(came, func(m meaning) bool { return ofKind(m) && slices.Contains(wanted, m) })
	})
}

// hasGoods reports whether the text shows that the goods asked about have come.
func (r *reader) hasGoods() bool {
	if reason := r.Request.Reason; reason != policy.ChangedMind {
		return reason == policy.Damaged || reason == policy.WrongItem
	}
	return !r.has(tagUnshipped) && slices.ContainsFunc(r.affirmed(tagReceived), func(c cue) bool {
		segment := r.segment(c.from)
		return !r.holds(segment, tagCondition, tagUndecided, tagWish) && !r.holds(r.sentence(c.from), tagCancel) &&
			!slices.ContainsFunc(r.mentions, func(m mention) bool {
				return segment.covers(m.span) && r.Request.Lines != nil && r.Request.Lines[m.lines[0].ID] == 0
			})
	})
}

// sendsBack reports whether the customer asks to send back goods of which the shop knows only that they left.
// Whoever asks that has them, unless they also say that the goods have not come, or want the order stopped.
func (r *reader) sendsBack(o order.Order) bool {
	untracked := slices.ContainsFunc(o.Shipments, func(s order.Shipment) bool { return s.Status == order.Shipped })
	if !untracked || r.Request.Reason != policy.ChangedMind || r.has(tagUnshipped, tagNotReceived, tagCancel) {
		return false
	}
	return slices.ContainsFunc(r.requests, func(c cue) bool { return c.tag == tagReturn })
}

// deniesSomething reports whether a "not" is left unexplained. Most faults are told with one.
func (r *reader) deniesSomething() bool {
	return slices.ContainsFunc(r.all(tagNot), func(not cue) bool {
		reach := span{not.to, min(not.to+5, r.segment(not.from).to)}
		return !r.holds(reach, slices.Concat(requestTags, faultTags, []tag{tagExchange, tagKeep})...) &&
			!slices.ContainsFunc(r.mentions, func(m mention) bool { return m.role == kept && r.segment(not.from).covers(m.span) })
	})
}

// anyCame reports whether any of the lines, or with nil any line at all, may be with the customer.
func anyCame(o order.Order, lines order.Units) bool {
	return slices.ContainsFunc(o.Shipments, func(s order.Shipment) bool {
		return (s.Status == order.Delivered || s.Status == order.Shipped) &&
			slices.ContainsFunc(s.Lines.Lines(), func(id order.LineID) bool { return lines == nil || lines[id] > 0 })
	})
}
