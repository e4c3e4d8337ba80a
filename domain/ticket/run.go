package ticket

import (
	"cmp"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
)

// Asked is the ticket as its run sees it: with the order that a person chose or linked, or else the one that was found.
func (r *Record) Asked() Ticket {
	t := r.Ticket
	switch {
	case r.Memory.Edit != nil:
		t.Order = string(r.Memory.Edit.Order)
	case r.Memory.Link != nil:
		t.Order = string(r.Memory.Link.Order)
	case foundOrder(r):
		t.Order = string(r.OrderID)
	}
	return t
}

// foundOrder reports whether the ticket's order is settled, so that the sender's later orders cannot take its place.
// Even a guess is, once the customer has been written to about it.
func foundOrder(r *Record) bool {
	written := r.Last(func(a *Action) bool { return a.Order == r.OrderID && a.Told() }) != nil
	return r.OrderID != "" && (!r.Memory.Guessed || written)
}

// KeepsOrder reports whether a run that ends without an order, as a broken one does, leaves the ticket its own.
func (r *Record) KeepsOrder() bool { return r.OrderID != "" && r.Asked().Order == string(r.OrderID) }

// RunControls are the shop's, in draft-only mode for a ticket that may only be drafted.
func (r *Record) RunControls() gate.Controls {
	controls := r.Tenant.Controls
	if r.Drafts() {
		controls.Mode = gate.DraftOnly
	}
	return controls
}

// RunPolicy is the version that the ticket keeps, or else the shop's current one.
func (r *Record) RunPolicy() policy.Version { return cmp.Or(r.Memory.Policy, r.Tenant.Policy) }

// Fresh is the refund that the run being recorded has just asked approval for, or nil.
func (r *Record) Fresh() *Action {
	return r.Last(func(a *Action) bool {
		return r.Changes.Ran && a.Kind.Spec().Routine && a.Pending() && a.Trace == r.Run
	})
}
