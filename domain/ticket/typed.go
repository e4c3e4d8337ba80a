package ticket

import (
	"slices"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
)

// maxTyped bounds the history of one order's typed facts.
const maxTyped = 200

var errTooManyTyped = fault.TooMany.Errorf("An order can have at most %d facts entered by hand.", maxTyped)

// Enter adds a fact that a person typed, under their name, and makes them one of the order's typists.
func (o *Order) Enter(by shop.UserID, now time.Time, fact order.Typed) {
	fact.ID = NewID[order.TypedID]("fact", now)
	fact.Entered = order.Signature{By: string(by), At: now}
	o.Facts.Enter(fact)
	o.typedBy(by)
}

func (o *Order) typedBy(user shop.UserID) {
	o.Typists = withUser(o.Typists, user)
	o.Amended = true
}

// Typed lists the facts that people typed, oldest first.
func (o *Order) Typed() []order.Typed {
	if len(o.Typists) == 0 {
		return nil // whatever looks typed came from a carrier
	}
	return o.Facts.AllTyped()
}

// Enter adds a typed fact to the ticket's order, and audits it. It refuses one that changes nothing.
func (r *Record) Enter(by shop.UserID, event shop.AuditEvent, fact order.Typed) error {
	if len(r.Order.Facts.Typed) >= maxTyped {
		return errTooManyTyped
	}
	before := r.Order.Merged().Statement()
	r.Order.Enter(by, r.Now, fact)
	if !r.AuditFacts(by, event, before) {
		return fault.Conflict.Errorf("That changes nothing: the order says so already, or says something later.")
	}
	return nil
}

// Withdraw takes a typed fact back, audits it, and reruns the ticket. The reason is a note, so that it can be erased.
func (r *Record) Withdraw(by shop.UserID, id order.TypedID, reason string) error {
	before := r.Order.Merged()
	if len(r.Order.Typed()) == 0 || !r.Order.Facts.Withdraw(id, order.Signature{By: string(by), At: r.Now}) {
		return fault.Conflict.Errorf("That fact is withdrawn already, or is not one of this order's.")
	}
	r.Order.typedBy(by)
	r.Note(by, reason)
	r.AuditFacts(by, "fact.withdrawn", before.Statement())
	if !r.Order.Merged().Returned().Received.Covers(before.Returned().Received) {
		r.ExpectRest()
		r.Memory.Arrivals.Review = ""
	}
	closedByPerson := r.Status == Done && slices.Contains(Closings, r.Why)
	if !closedByPerson && !r.Memory.Spent && r.Busy() == nil {
		// Even a denial that was sent may have rested on the fact.
		return r.Rerun(by)
	}
	return nil
}
