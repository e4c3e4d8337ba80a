package builtin

import (
	"slices"
	"strings"
)

// role is what a sentence says of the goods, the count or the order that it names.
type role uint8

const (
	neutral role = iota
	bought       // only told of: "I ordered three"
	fine         // praised, which spares it if something else is wrong
	kept
	faulty
	givenUp
)

func (r role) wanted() bool { return r == faulty || r == givenUp }
func (r role) spared() bool { return r == fine || r == kept }

// predicate is a phrase that gives a role.
type predicate struct {
	cue
	role role
}

var faultTags = []tag{tagDamaged, tagWrong, tagNotReceived, tagMissing}

var predicateTags = slices.Concat(requestTags, faultTags, []tag{tagKeep, tagExcept, tagFine, tagBought, tagNot})

func (r *reader) predicates(segment span) (found []predicate) {
	for _, c := range r.within(segment, predicateTags...) {
		p := predicate{cue: c}
		switch negated := r.negated(c); {
		case c.tag == tagExcept:
			p.role = kept
		case c.tag == tagNot && c.from <= segment.from+1 && r.holds(span{c.to, c.to + 1}, tagThe, tagOrder) && len(r.within(segment, predicateTags...)) == 1:
			p.tag, p.role = tagExcept, kept // "the hat, not the scarf"
		case c.tag == tagBought:
			p.role = bought
		case c.tag == tagKeep && !negated, slices.Contains(requestTags, c.tag) && negated:
			p.role = kept
		case c.tag == tagFine && !negated, slices.Contains(faultTags, c.tag) && negated:
			p.role = fine
		case slices.Contains(faultTags, c.tag):
			p.role = faulty
		case slices.Contains(r.requests, c):
			p.role = givenUp
		default:
			continue
		}
		found = append(found, p)
	}
	return found
}

// casting is a thing's role, and on which side of it the role was said.
type casting struct {
	role          role
	leads, trails bool
	bare          bool
}

// roles gives each of the things, which are in reading order, its role. In a list, those that have none of
// their own take it from the verb at the list's start or end.
func (r *reader) roles(things []span) []role {
	cast := make([]casting, len(things))
	for i := range things {
		cast[i] = r.cast(things, i)
	}
	listed := func(i int) bool {
		a, b := r.tokens[things[i].to-1], r.tokens[things[i+1].from]
		nextLine := !slices.ContainsFunc(r.tokens[things[i].to:max(things[i].to, r.segment(things[i+1].from).from)], func(t token) bool { return t.pause == newline })
		if nextLine && r.beginsLine(things[i]) && r.beginsLine(things[i+1]) && cast[i+1].bare {
			return true
		}
		return b.segment-a.segment <= 1 && !r.holds(span{things[i].to, things[i+1].from}, tagBut) &&
			a.sentence == b.sentence
	}
	for i := 1; i < len(things); i++ {
		if cast[i].bare && cast[i].role == neutral && cast[i-1].leads && listed(i-1) {
			cast[i].role, cast[i].leads = cast[i-1].role, true
		}
	}
	for i := len(things) - 2; i >= 0; i-- {
		if cast[i].bare && cast[i].role == neutral && cast[i+1].trails && listed(i) {
			cast[i].role, cast[i].trails = cast[i+1].role, true
		}
	}
	roles := make([]role, len(things))
	for i, c := range cast {
		roles[i] = c.role
	}
	return roles
}

func (r *reader) cast(things []span, i int) casting {
	thing := things[i]
	segment := r.segment(thing.from)
	segment.to = r.segment(thing.to - 1).to
	var before, after *predicate
	for _, p := range r.predicates(segment) {
		switch {
		case thing.covers(p.span):
		case p.from <= thing.from && (before == nil || p.role != bought || before.role == bought || before.to < p.from-3):
			before = &p
		case p.from > thing.from && p.tag != tagExcept && (after == nil || after.role == bought):
			after = &p
		}
	}
	if before != nil && after != nil && i > 0 && things[i-1].from >= segment.from {
		// With two statements and no stop between them, the earlier one is spent on the earlier thing.
		takesNext := i+1 < len(things) && things[i+1].from < segment.to && things[i-1].from >= before.from
		if !takesNext {
			before = nil
		}
	}
	switch {
	case before != nil && (before.role != bought || after == nil || after.role == bought || i+1 < len(things) && things[i+1].from < segment.to):
		return casting{role: before.role, leads: true}
	case after != nil:
		return casting{role: after.role, trails: true}
	}
	c := casting{bare: r.bare(thing, segment)}
	// "Please cancel:" governs the list below it.
	if above := segment.from - 1; c.bare && above >= 0 && !r.tokens[above].inSubject && (i == 0 || things[i-1].to <= r.segment(above).from) && r.endsWithColon(above) {
		if said := r.predicates(r.segment(above)); len(said) > 0 {
			c.role, c.leads = said[len(said)-1].role, true
		}
	}
	return c
}

// bare reports whether a segment has little in it but the thing, as an item of a list does.
func (r *reader) bare(thing, segment span) bool {
	const fewWords = 2
	others := segment.to - segment.from - (thing.to - thing.from)
	for _, c := range r.within(segment, tagAnd, tagThe, tagArticle, tagCount, tagAll, tagOutOf, tagInOrder, tagWish) {
		others -= c.to - c.from
	}
	return others <= fewWords && !r.holds(segment, tagNot, tagReceived) && r.unknownAmong(span{thing.to, segment.to}) == 0
}

func (r *reader) beginsLine(thing span) bool {
	first := r.tokens[r.segment(thing.from).from]
	return first.pause == newline && !first.inSubject && thing.from-r.segment(thing.from).from <= 2
}

func (r *reader) endsWithColon(i int) bool {
	rest := r.ticket.Body[r.tokens[i].end:]
	return strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "：")
}
