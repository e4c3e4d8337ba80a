package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/shop"
)

// Verdicts lists those that are offered to a person who has the action to decide.
func (can Options) Verdicts(p shop.Person, action *Action) []Verdict {
	if action.Approval.FirstBy == p.ID {
		return nil
	}
	var verdicts []Verdict
	if can.Approval(p, action) == nil && !can.r.Handling.Unread {
		verdicts = append(verdicts, Approve)
	}
	if action.Kind.Pays() {
		verdicts = append(verdicts, RequestChanges)
	}
	return append(verdicts, PassToLead, Deny)
}

// FirstOfTwo reports whether the next approval would be only the first of two.
func (r *Record) FirstOfTwo(a *Action) bool { return r.NeedsTwo(a) && !a.Approval.Halfway() }

// CountsOtherRefunds reports whether the limits judge the action by more than its own amount.
func (r *Record) CountsOtherRefunds(a *Action) bool {
	stake := r.Stake(a)
	return a.Kind.Pays() && r.Tenant.Settings.CountsTotals() && stake.Total() > stake.Amount
}

// Shortage is what a stranded action lacks.
type Shortage struct {
	// Approvals is how many more it takes.
	Approvals int
	// OnlySecond is set if the first of two approvals was given, or someone can give it.
	OnlySecond bool
	// Limit is AboveLimit or NotTopTier if a limit bars someone who has the role, so that changing it may help.
	Limit Bar
}

// Shortage says what the people lack to approve an action that is Stranded.
func (r *Record) Shortage(a *Action, people []shop.Person) Shortage {
	if !a.Kind.Pays() {
		return Shortage{Approvals: 1}
	}
	stake, settings := r.Stake(a), r.Tenant.Settings
	hasFirst := a.Approval.Halfway() || len(stake.Approvers(people, settings)) > 0
	shortage := Shortage{Approvals: stake.Lacks(settings.Limits), OnlySecond: r.NeedsTwo(a) && hasFirst}
	limited := slices.ContainsFunc(people, func(p shop.Person) bool {
		return p.Is(a.Approver) && stake.limit(p.ID, settings) < stake.Total()
	})
	switch {
	case limited && settings.Limits.TopTier(stake.Currency):
		shortage.Limit = NotTopTier
	case limited:
		shortage.Limit = AboveLimit
	}
	return shortage
}
