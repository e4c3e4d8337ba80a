package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
)

// Handlers are the roles that work on tickets, and can be given one.
var Handlers = []gate.Role{gate.Support, gate.Lead}

// Moving reports whether the runtime is about to change the ticket, with no person's help.
func (r *Record) Moving() bool {
	return r.Status.Queued() || r.Status == Executing && r.Why == "" || r.Last(func(a *Action) bool {
		current := a.Current()
		return a.Running() && r.Why != Paused && (len(current) == 0 || a.Progress[current[0]].State == Ready)
	}) != nil
}

// Stranded reports whether too few of the people may approve the action.
func (r *Record) Stranded(a *Action, people []shop.Person) bool {
	if a.Kind.Money() {
		return r.Stake(a).Stranded(people, r.Tenant.Settings)
	}
	return !slices.ContainsFunc(people, func(p shop.Person) bool { return p.Is(a.Approver) })
}

// WaitsFor reports whether a decision on the action, or one of its steps, is the person's to take.
func (a *Action) WaitsFor(p shop.Person) bool {
	theirStep := func(args StepArgs, s Step) bool { return s.WithPerson() && p.Is(args.Doer()) }
	return a.Pending() && p.Is(a.Approver) || a.Any(theirStep)
}

// Claimable reports whether a person may claim a payment that waits for people:
// nobody has claimed it, and it cannot have been made already.
func (s Step) Claimable() bool { return s.ClaimedBy == "" && s.State != Unknown }
