package ticket

import (
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
)

// ByStandingRule marks a rule's approval on the trace.
const ByStandingRule gate.Reason = "by_standing_rule"

// RuleJudged is a standing rule's word on the refund that a run has just asked for. Package auto judges.
type RuleJudged struct {
	Rule shop.UserID
	// Obstacle says why the rule leaves the refund to finance. With none, the rule approves it.
	Obstacle string
}

func (e RuleJudged) apply(r *Record) error {
	action := r.Fresh()
	if action == nil {
		return errNoSuchAction
	}
	if e.Obstacle != "" {
		audit(r, e.Rule, "rule.left_to_finance", action, e.Obstacle)
		return nil
	}
	decision := len(r.Effects.Trace)
	approve(r, action, e.Rule)
	r.Effects.Trace[decision].Reason = ByStandingRule
	return nil
}

// RuleReviewed is finance's look at a refund that a rule approved. A wrong one is stopped, if it has not left.
type RuleReviewed struct {
	By     shop.UserID
	Action ActionID
	Sound  bool
	Note   string
}

func (e RuleReviewed) apply(r *Record) error {
	action := r.Action(e.Action)
	if action == nil {
		return errNoSuchAction
	}
	addNote(r, e.By, e.Note)
	if e.Sound {
		audit(r, e.By, "rule.reviewed", action, "sound")
		return nil
	}
	audit(r, e.By, "rule.reviewed", action, "wrong")
	if action.Stoppable() {
		stopPayment(r, e.By, action, ReviewedWrong)
	}
	return nil
}
