package ticket

import (
	"cmp"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
)

// RunInput is what a ticket gives its next run.
type RunInput struct{ r *Record }

// NextRun is the ticket's RunInput.
func (r *Record) NextRun() RunInput { return RunInput{r} }

// Ticket is the ticket with the order that a person chose or linked, or else the one that was found.
func (in RunInput) Ticket() Ticket {
	r := in.r
	t := r.Stated()
	t.Language = cmp.Or(r.Handling.Language, t.Language)
	switch {
	case r.Handling.Edit != nil:
		t.Order = string(r.Handling.Edit.Order)
	case r.Handling.Link != nil:
		t.Order = string(r.Handling.Link.Order)
	case foundOrder(r):
		t.Order = string(r.OrderID)
	}
	return t
}

// foundOrder reports whether the ticket's order is settled, so that the sender's later orders cannot take its place.
// Even a guess is, once the customer has been written to about it.
func foundOrder(r *Record) bool {
	written := r.Last(func(a *Action) bool { return a.Order == r.OrderID && a.Told() }) != nil
	return r.OrderID != "" && (!r.Handling.Guessed || written)
}

// KeepsOrder reports whether the ticket keeps its order if the run finds none, as when the run breaks.
func (in RunInput) KeepsOrder() bool {
	return in.r.OrderID != "" && in.Ticket().Order == string(in.r.OrderID)
}

// Controls are the shop's, in draft-only mode for a ticket that may only be drafted.
func (in RunInput) Controls() gate.Controls {
	r := in.r
	controls := r.Tenant.Controls
	if r.Drafts() {
		controls.Mode = gate.DraftOnly
	}
	return controls
}

// Policy is the version that the ticket keeps, or else the shop's current one.
func (in RunInput) Policy() policy.Version {
	return cmp.Or(in.r.Handling.Policy, in.r.Tenant.Policy)
}

// Fresh is the remedy that a run has just proposed, in this very transaction, or nil.
func (r *Record) Fresh() *Action {
	return r.Last(func(a *Action) bool {
		return r.Effects.Ran && a.Kind.IsRemedy() && a.Pending() && a.Trace == r.Run
	})
}
