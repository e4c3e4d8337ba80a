package builtin

import (
	"slices"

	"github.com/refundry/refundry/domain/agent"
)

// maxRequests bounds the phrases that ask for something. No plain request has so many.
const maxRequests = 24

var requestTags = []tag{tagRefund, tagReturn, tagCancel, tagDemand, tagUnwanted, tagRemove}

func (r *reader) isAutomatic() bool { return r.ticket.IsAutomatic() || r.has(tagAutomatic) }

// readIntent gives the rules' own verdict.
func (r *reader) readIntent() {
	if r.ticket.Request != nil {
		r.Intent, r.requests = agent.Refund, r.affirmed(requestTags...)
		return
	}
	if r.Intent = agent.Other; r.isAutomatic() {
		return
	}
	said := r.all(requestTags...)
	if len(said) > maxRequests {
		said, r.cut = said[:maxRequests], true
	}
	var by [asked + 1][]cue
	for _, c := range said {
		s := r.stance(c)
		if by[s] = append(by[s], c); s >= loose {
			r.requests = append(r.requests, c)
		}
	}
	inBody := slices.DeleteFunc(slices.Clone(r.requests), func(c cue) bool { return r.tokens[c.from].inSubject })
	hinted := filter(slices.Concat(by[mentioned], by[enquired], r.affirmed(tagMoney)), func(c cue) bool { return c.tag != tagRemove && !r.reported(c) })
	firm := len(by[asked]) > 0
	named := r.has(tagRefund, tagDemand)
	status, policy := r.all(tagStatus), r.all(tagPolicy)
	if named && (len(inBody) == 0 || len(by[enquired]) > 0) {
		status = append(status, slices.DeleteFunc(r.all(tagAwaiting), func(c cue) bool { return len(by[refused])+len(by[threatened]) > 0 })...)
	}
	if r.has(tagRefund, tagReturn, tagCancel, tagDemand) {
		policy = append(policy, r.all(tagGeneral)...)
	}
	switch {
	case r.withdrawn(by[refused]):
	case !firm && len(r.all(tagStatus)) > 0:
		r.decide(agent.RefundStatus, status)
	case !firm && len(policy) > 0:
		r.decide(agent.PolicyQuestion, policy)
	case !firm && len(status) > 0:
		r.decide(agent.RefundStatus, status)
	case !firm && r.has(tagReturned) && len(r.exchanges()) == 0 && !slices.ContainsFunc(inBody, func(c cue) bool { return c.tag == tagRefund && !r.has(tagNot) }):
		r.decide(agent.RefundStatus, r.all(tagReturned))
	case len(inBody) == 0 && len(r.exchanges()) > 0 && r.has(tagOtherwise) && len(by[threatened]) > 0:
		r.decide(agent.Refund, by[threatened])
		r.unsure(orExchange)
	case r.wantsGoods(inBody), len(inBody) == 0 && len(by[threatened]) > 0:
	case len(r.requests) > 0:
		r.decide(agent.Refund, r.requests)
		r.weighRequest(by, inBody)
	case len(by[enquired]) > 0 && r.has(tagEarlier) && !r.has(tagDuplicate):
		if !r.holds(r.segment(by[enquired][0].from), tagReceived) || r.has(tagNot) || r.isQuestion(r.clause(by[enquired][0].from)) {
			r.decide(agent.RefundStatus, by[enquired])
		}
	case len(r.affirmed(tagDuplicate)) > 0:
		r.decide(agent.Refund, r.all(tagDuplicate))
	case len(hinted) > 0 && len(r.affirmed(tagDamaged, tagWrong, tagMind, tagOwnMistake, tagMissing, tagNotReceived)) > 0:
		r.decide(agent.Refund, hinted)
		r.requests = hinted
		r.weighRequest(by, hinted)
		r.unsure(barelyAsked)
	case len(by[enquired]) > 0 || r.has(tagTopic):
		r.decide(agent.PolicyQuestion, append(by[enquired], r.all(tagTopic)...))
	}
}

func (r *reader) decide(intent agent.Intent, by []cue) {
	r.Intent = intent
	for _, c := range by[:min(len(by), 3)] {
		r.mark(agent.TheIntent, c.span)
	}
}

// withdrawn reports whether the customer's last word is against a refund. Refusing one thing while asking
// for another, as in "cancel the hat, don't cancel the scarf", is not that.
func (r *reader) withdrawn(refusals []cue) bool {
	last := -1
	for _, c := range r.requests {
		if !r.tokens[c.from].inSubject {
			last = c.from
		}
	}
	return slices.ContainsFunc(r.all(tagWithdrawn), func(c cue) bool { return c.from > last }) ||
		slices.ContainsFunc(refusals, func(c cue) bool {
			return c.from > last && (last < 0 || c.tag == tagRefund && !r.namesGoods(r.segment(c.from)) && !r.holds(r.segment(c.from), tagRest))
		})
}

// exchanges are the wishes for other goods that stand.
func (r *reader) exchanges() []cue {
	return slices.DeleteFunc(r.affirmed(tagExchange), func(c cue) bool { return r.reported(c) })
}

// wantsGoods reports whether an exchange is all that is asked: returning goods is then only a part of it.
func (r *reader) wantsGoods(inBody []cue) bool {
	return len(r.exchanges()) > 0 && !slices.ContainsFunc(inBody, func(c cue) bool { return c.tag != tagReturn && c.tag != tagUnwanted })
}

// weighRequest looks for whatever makes a request less than plain.
func (r *reader) weighRequest(by [asked + 1][]cue, inBody []cue) {
	wontReturn := slices.ContainsFunc(by[refused], func(c cue) bool { return c.tag == tagReturn && !r.namesGoods(r.segment(c.from)) })
	onlyUnwanted := !slices.ContainsFunc(r.requests, func(c cue) bool { return c.tag != tagUnwanted })
	switch {
	case r.cut:
		r.unsure(tooLong)
	case len(r.exchanges()) > 0:
		r.unsure(orExchange)
	case len(by[threatened]) > 0 && (len(by[asked]) == 0 || r.has(tagUndecided) || by[threatened][0].from < by[asked][0].from):
		r.unsure(conditional)
	case r.has(tagWithdrawn):
		r.unsure(takenBack)
	case len(filter(r.affirmed(tagUnusual), r.isPresent)) > 0, wontReturn && !r.has(tagDamaged):
		r.unsure(unusual)
	case r.has(tagStatus, tagUndecided, tagGeneral), onlyUnwanted && r.has(tagCondition), len(inBody) == 0 && r.has(tagCondition, tagAwaiting, tagReported, tagEarlier):
		r.unsure(notAsked)
	case len(by[loose]) == len(r.requests):
		r.unsure(barelyAsked)
	}
}

// isPresent reports whether c is about this occasion, and not an earlier one.
func (r *reader) isPresent(c cue) bool {
	return !r.holds(r.segment(c.from), tagPast) || r.holds(r.sentence(c.from), tagWish)
}
