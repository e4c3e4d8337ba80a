package builtin

import (
	"maps"
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// asksForOrder reports whether a request has the order itself for its object, as in "cancel my order".
func (r *reader) asksForOrder() bool {
	return slices.ContainsFunc(r.requests, func(c cue) bool {
		segment := r.segment(c.from)
		if r.tokens[c.from].inSubject && len(r.requests) > 1 {
			return false
		}
		return slices.ContainsFunc(r.within(segment, tagOrder, tagInOrder), func(order cue) bool {
			if order.tag == tagInOrder {
				// "The cancellation of my order", with no goods to be taken out of it.
				return order.from == c.to && c.tag != tagRemove && len(r.mentions) == 0
			}
			return order.distance(c.span) <= 4 && !slices.ContainsFunc(r.mentions, func(m mention) bool {
				return segment.covers(m.span) && (m.from < order.from && m.from > c.from || order.to <= m.from && m.to <= c.from || c.to <= order.from && m.to <= c.from)
			})
		})
	})
}

// asksForOrderAlone reports whether the order is the direct object of a request, with nothing unknown named after it.
func (r *reader) asksForOrderAlone() bool {
	return r.Request.Reason == policy.ChangedMind && slices.ContainsFunc(r.requests, func(c cue) bool {
		segment := r.segment(c.from)
		return !r.tokens[c.from].inSubject && r.holds(span{c.to, min(c.to+2, segment.to)}, tagOrder, tagInOrder) &&
			r.unknownAmong(span{c.to, min(c.to+2, segment.to)}) == 0 && !r.unknownIn(span{c.to, r.sentence(c.from).to})
	})
}

// onlyPronounsAfter reports whether the request says "it", and nothing is named between m and the end.
func (r *reader) onlyPronounsAfter(m mention) bool {
	return !r.holds(span{m.to, len(r.tokens)}, tagThe) &&
		slices.ContainsFunc(r.requests, func(c cue) bool { return c.from > m.from && r.holds(r.segment(c.from), tagPronoun) })
}

// weighGroup doubts a name that fits several lines, unless it plainly means them all.
func (r *reader) weighGroup(m mention, counts []count) {
	total := 0
	for _, e := range m.lines {
		total += e.Quantity
	}
	counts = filter(counts, func(c count) bool { return c.role != bought && !c.outOf })
	said := r.holds(r.sentence(m.from), tagAll) || len(counts) > 0
	if slices.ContainsFunc(counts, func(c count) bool { return c.value != total }) || r.has(tagSome, tagEach) || !m.oneProduct() ||
		!said && (!m.plural || m.lines[0].pluralName || r.Request.Reason != policy.ChangedMind) {
		r.unsure(whichGoods)
	}
}

// weighScope doubts a choice of lines that leaves part of the request unexplained.
func (r *reader) weighScope(o order.Order, units order.Units) {
	atFault, onlyAsked := map[order.LineID]bool{}, false
	for _, m := range r.mentions {
		for _, e := range m.lines {
			atFault[e.ID] = atFault[e.ID] || m.role == faulty || r.faultFollows(m)
		}
	}
	for id := range units {
		onlyAsked = onlyAsked || !atFault[id]
	}
	if len(units) > 1 && onlyAsked && r.Request.Reason != policy.ChangedMind && r.Request.Reason != policy.NotReceived {
		r.unsure(manyReasons)
	}
	r.weighPart(o, units)
	if r.keepsWhatIsAsked() {
		r.unsure(unusual)
	}
	if len(units) == len(o.Lines) {
		r.weighKeeping(o, units)
		return
	}
	if r.splitsAbsentParcel(o, units) {
		r.unsure(orderOrGoods)
	}
	named := filter(r.mentions, func(m mention) bool { return m.role == givenUp && !r.tokens[m.from].inSubject })
	if (r.asksForOrder() || r.speaksOfWhole()) && len(r.affirmed(tagKeep, tagExcept)) == 0 {
		r.unsure(orderOrGoods)
	}
	for _, m := range r.mentions {
		// A broken thing that the request leaves out may be one that the customer will keep.
		if m.role == faulty && len(named) > 0 && !sameGoods(m, named) {
			r.unsure(whichGoods)
		}
		if !slices.ContainsFunc(m.lines, func(e *entry) bool { return units[e.ID] > 0 }) && r.leftHanging(m) {
			r.unsure(whichGoods)
		}
		if m.role.wanted() && r.listedWithUnnamed(m) || (m.role.wanted() || units[m.lines[0].ID] > 0) && r.listedWithUnknown(m) {
			r.unsure(whichGoods)
		}
	}
}

// splitsAbsentParcel reports whether goods are said not to have come, and the rest of their parcel, which has not
// come either, is passed over in silence.
func (r *reader) splitsAbsentParcel(o order.Order, units order.Units) bool {
	if !absent(r.Request.Reason) || len(r.affirmed(tagKeep, tagExcept)) > 0 {
		return false
	}
	return slices.ContainsFunc(o.Shipments, func(s order.Shipment) bool {
		asked := filter(s.Lines.Lines(), func(id order.LineID) bool { return units[id] > 0 })
		return s.Status != order.Delivered && len(asked) > 0 && len(asked) < len(s.Lines)
	})
}

// weighKeeping doubts a request for all of an order from a customer who means to keep something.
func (r *reader) weighKeeping(order order.Order, units order.Units) {
	if maps.Equal(units, order.Everything()) && len(r.affirmed(tagKeep)) > 0 {
		r.unsure(unusual)
	}
}

// keepsWhatIsAsked reports whether "keep it" has nothing to mean but the goods to be refunded.
func (r *reader) keepsWhatIsAsked() bool {
	return !r.has(tagCount, tagRest) && !slices.ContainsFunc(r.mentions, func(m mention) bool { return !sameGoods(m, r.mentions[:1]) }) &&
		slices.ContainsFunc(r.affirmed(tagKeep), func(c cue) bool { return r.holds(span{c.to, c.to + 1}, tagPronoun) })
}

// weighPart doubts the refund of whole lines when what is asked for is a lid, a fee or a difference.
func (r *reader) weighPart(o order.Order, units order.Units) {
	if slices.ContainsFunc(o.Lines, func(l order.Line) bool { return units[l.ID] > 0 && units[l.ID] < l.Quantity }) {
		return
	}
	praised := slices.ContainsFunc(r.mentions, func(m mention) bool { return m.role == fine && units[m.lines[0].ID] > 0 })
	for _, c := range r.requests {
		segment := r.segment(c.from)
		if r.tokens[c.from].inSubject {
			continue
		}
		if praised && r.unknownIn(segment) || slices.ContainsFunc(r.within(segment, tagPart), func(part cue) bool {
			return part.distance(c.span) <= 4 && !r.holds(segment, faultTags...) && !r.holds(span{segment.from, part.from}, tagOrder, tagWhole, tagAnd) &&
				!slices.ContainsFunc(r.mentions, func(m mention) bool {
					return m.overlaps(part.span) || m.from < part.from && m.to < part.from-1 && segment.covers(m.span)
				})
		}) {
			r.unsure(unusual)
		}
	}
}

// inPassing reports whether m is any such thing and not the one in the order: "it will not sit on a cup".
func (r *reader) inPassing(m mention) bool {
	segment := r.segment(m.from)
	return m.role == neutral && r.follows(m.from, 0, tagArticle) && !r.bare(m.span, segment)
}

// speaksOfWhole reports whether goods may stand for their order, as in "the lamp order" or "the lamp, the whole thing".
func (r *reader) speaksOfWhole() bool {
	namesOrder := slices.ContainsFunc(r.mentions, func(m mention) bool {
		next := m.to
		if next < len(r.tokens) && r.tokens[next].script == ideograph && r.language.links[r.tokens[next].word] {
			next++
		}
		return !m.role.spared() && slices.ContainsFunc(r.within(span{m.to, min(next+1, r.segment(m.to-1).to)}, tagOrder), func(order cue) bool {
			return order.to == len(r.tokens) || r.tokens[order.to].script != symbol || r.follows(m.from, 0, tagThe)
		})
	})
	return namesOrder || slices.ContainsFunc(r.affirmed(tagWhole), func(c cue) bool {
		segment := r.segment(c.from)
		return c.to-c.from > 1 && r.bare(c.span, segment) && !r.holds(segment, tagFine, tagKeep) &&
			!slices.ContainsFunc(r.mentions, func(m mention) bool { return segment.covers(m.span) })
	})
}

// leftHanging reports whether goods outside the request are not clearly kept either.
func (r *reader) leftHanging(m mention) bool {
	sentence, segment := r.sentence(m.from), r.segment(m.from)
	switch {
	case m.role.wanted() && !r.tokens[m.from].inSubject, m.describes, r.inPassing(m),
		sameGoods(m, filter(r.mentions, func(o mention) bool { return o.role.spared() })),
		r.holds(span{segment.to, r.segment(min(segment.to, sentence.to-1)).to}, tagFine):
		return false
	case r.tokens[m.from].inSubject, r.holds(segment, tagMind, tagOwnMistake, tagComplaint, tagNot):
		return true
	}
	// A letter may open by telling what was bought or what came, and then name what it is about.
	opening := m.role == bought || r.holds(sentence, tagReceived, tagBought)
	picked := slices.IndexFunc(r.mentions, func(o mention) bool { return o.role.wanted() && !r.tokens[o.from].inSubject })
	return !opening || picked < 0 || r.mentions[picked].from < m.from && (m.role != bought || r.Request.Reason != policy.WrongItem)
}

// faultFollows reports whether a fault is told after m, before any other goods are named.
func (r *reader) faultFollows(m mention) bool {
	until := r.sentence(m.from).to
	if i := slices.IndexFunc(r.mentions, func(o mention) bool { return o.from >= m.to }); i >= 0 {
		until = min(until, r.segment(r.mentions[i].from).from)
	}
	return r.holds(span{m.to, until}, faultTags...)
}
