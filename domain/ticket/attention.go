package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/shop"
)

// InFocus lists the actions that matter to a person now: the open ones, and the money that was paid if
// nothing else is open but its notice.
// What waits for that person comes first. Otherwise goods and corrections come before the money that they concern.
func (all Actions) InFocus(p shop.Person) Actions {
	open := slices.DeleteFunc(slices.Clone(all), func(a *Action) bool { return !a.Approval.Open })
	paid := all.PaymentAction()
	othersOpen := slices.ContainsFunc(open, func(a *Action) bool { return !a.Replaces(paid) })
	if !othersOpen && paid != nil && paid.PaymentStatus() == Succeeded {
		return append(open, paid)
	}
	slices.Reverse(open)
	if at := slices.IndexFunc(open, func(a *Action) bool { return a.WaitsFor(p) }); at > 0 {
		return slices.Concat(open[at:at+1], open[:at], open[at+1:])
	}
	return open
}

// ToDecide is the latest action that waits for a decision by the person's role, or nil.
func (all Actions) ToDecide(p shop.Person) *Action {
	return all.Last(func(a *Action) bool { return a.Pending() && p.Is(a.Approver) })
}
