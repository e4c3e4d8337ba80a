package ticket

import (
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
)

// NewsCame says that the order or the policy may have changed. A ticket whose answer rests on them runs again.
// So does a ticket with no order, which gets this event when its sender's orders arrive.
type NewsCame struct{}

func (NewsCame) apply(r *Record) error {
	refresh(r)
	return nil
}

// refresh reports whether the news moved the ticket.
func refresh(r *Record) bool {
	if r.Snoozed() && (r.Order == nil || orderMoved(r)) {
		unsnooze(r, shop.TheRuntime)
	}
	if r.Order != nil && r.Last(r.Order.missesMadeGood) != nil {
		return tryRerun(r)
	}
	if outdated := func(a *Action) bool { return statusOutdated(r, a) }; r.Last(outdated) != nil {
		drop(r, shop.TheRuntime, outdated)
		if !r.RerunsOnNews() || !tryRerun(r) {
			escalate(r, StatusChanged, none)
		}
		return true
	}
	if !r.RerunsOnNews() {
		return false
	}
	if r.Order != nil {
		if !orderMoved(r) && !policyOutdated(r) {
			return false
		}
		if action := r.PaymentAction(); action != nil && action.Approval.Open {
			r.Handling.Moved = r.Order.Merged().Since(action.Facts).Texts()
		}
	}
	return tryRerun(r)
}

// orderMoved reports whether the order's facts have changed since the last run.
func orderMoved(r *Record) bool {
	merged := r.Order.Merged()
	if merged.HasDigest(r.Handling.Seen) {
		return false
	}
	// A digest of version 1 also covers titles. The facts behind it, if an action has them, tell a real change.
	sameRun := r.Last(func(a *Action) bool { return a.Digest != "" && a.Digest == r.Handling.Seen })
	return sameRun == nil || merged.Since(sameRun.Facts).Any()
}

// policyOutdated reports whether a new policy was published since the ticket's last run, and applies to it.
// A ticket keeps its version once anything is promised or approved. A person's void rests on no clause.
func policyOutdated(r *Record) bool {
	return r.RerunsOnNews() && r.Handling.Policy == "" && r.Handling.SeenPolicy != r.Tenant.Policy &&
		r.Last(func(a *Action) bool { return a.Running() || a.Kind == Void && a.Pending() }) == nil
}

// SwitchedOn says that a capability is back. A ticket whose run was refused for lack of one runs again.
type SwitchedOn struct{}

func (SwitchedOn) apply(r *Record) error {
	if why := gate.Reason(r.Why); why == gate.AgentDisabled || why == gate.SwitchedOff {
		tryRerun(r)
	}
	return nil
}
