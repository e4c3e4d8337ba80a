package builtin

import (
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// How probable the classifier must find something. They were chosen by training on some writers' examples and
// testing on the others'.
const (
	likely    = 0.6  // to second a change of mind that the customer tells of
	confident = 0.7  // to call a ticket a refund
	sure      = 0.85 // to draft on a request that the rules find firm
	certain   = 0.9  // to overrule a weak doubt, or supply a fault that the rules have no word for
	evident   = 0.95 // to assume a change of mind from words that the rules lack
	plain     = 0.99 // to assume one in spite of a "not" or a complaint
)

// settleIntent lets the classifier decide the intent, with the rules' verdict among its evidence.
// A refund is left free of doubt only if both find a firm request.
func (r *reader) settleIntent() {
	r.opinion = newOpinion(r.features())
	if r.ticket.Request != nil || r.isAutomatic() || len(r.tokens) == 0 {
		return
	}
	byRule, firm := r.Intent, r.opinion.firm()
	if r.Intent = r.likeliestIntent(); r.Intent != byRule {
		r.Marks, r.Doubt = nil, ""
	}
	if r.Doubt == barelyAsked && firm >= certain {
		r.Doubt = ""
	}
	if r.Intent == agent.Refund && (byRule != agent.Refund || firm < sure) {
		r.unsure(notAsked)
	}
}

func (r *reader) likeliestIntent() agent.Intent {
	o := r.opinion
	status, policy, other := o.of(asksStatus), o.of(asksPolicy), o.of(asksExchange, asksOnCondition, asksNoLonger, asksOther)
	switch {
	case o.firm() >= confident, r.cut && r.Intent == agent.Refund,
		// "Refund me or else" reads to the classifier like a condition.
		r.Actionable() && o.of(asksMoney, asksOnCondition) >= sure,
		r.Doubt == orExchange && r.has(tagOr, tagOtherwise) && o.firm()+o.of(asksExchange, asksOnCondition) >= likely:
		return agent.Refund
	case status > max(policy, other):
		return agent.RefundStatus
	case policy > other:
		return agent.PolicyQuestion
	}
	return agent.Other
}

// settleReason holds the rules' reason against the classifier's, which stands in where the rules found none.
func (r *reader) settleReason() policy.Reason {
	byRule, learned := r.readReason(), r.opinion.likeliestReason()
	switch {
	case sameStory(byRule, learned):
	case byRule != policy.ChangedMind:
		r.unsure(whichReason)
	case r.opinion.ofReason(learned) >= certain && !r.has(tagOwnMistake) && learned != policy.DuplicateCharge:
		return learned
	}
	return byRule
}

// weighReason holds the reason against the order. Once goods have come, the reason decides the fee, so
// "changed their mind" needs more of the classifier the more room the text leaves for a fault.
func (r *reader) weighReason(order order.Order) {
	come, reason := anyCame(order, r.Request.Lines), r.Request.Reason
	if !come && (reason == policy.Damaged || reason == policy.WrongItem) {
		r.unsure(notDelivered)
	}
	if !come || reason != policy.ChangedMind {
		return
	}
	needed := evident
	switch {
	case r.has(tagUnshipped):
		r.unsure(whichReason)
	case r.has(tagMind, tagOwnMistake) && !r.has(tagComplaint):
		needed = likely
	case r.has(tagMind, tagOwnMistake):
		needed = certain
	case r.has(tagComplaint), r.deniesSomething():
		needed = plain
	case r.unknownWords() <= r.language.Brief/4:
		needed = sure
	}
	if r.opinion.ofReason(reason) < needed {
		r.unsure(whichReason)
	}
}
