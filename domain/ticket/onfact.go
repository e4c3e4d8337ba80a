package ticket

import (
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
)

// ErrNoOrder refuses what can only be done once the ticket's order is known.
var ErrNoOrder = fault.Conflict.Errorf("The ticket has no order yet.")

// amend changes the facts of the ticket's order. A ticket that waits for a person then runs again, since the fact may
// be what it lacked. Saving the order tells its other tickets.
func amend(r *Record, by shop.UserID, change func() error) error {
	if r.Order == nil {
		return ErrNoOrder
	}
	if err := change(); err != nil {
		return err
	}
	moved := refresh(r)
	if !moved && r.Status == NeedsPerson && !r.Paying() && !r.Handling.Spent {
		return rerun(r, by)
	}
	return nil
}

// FactEntered adds a fact that a person typed to the ticket's order. One that changes nothing is refused.
type FactEntered struct {
	By    shop.UserID
	Audit shop.AuditEvent
	Fact  order.Typed
	// witnessed is set if the person has no say in the remedy, and so has had no hand in it.
	witnessed bool
}

func (e FactEntered) apply(r *Record) error {
	return amend(r, e.By, func() error { return e.enter(r) })
}

func (e FactEntered) enter(r *Record) error {
	if len(r.Order.Facts.Typed) >= maxTyped {
		return errTooManyTyped
	}
	before := r.Order.Merged().Statement()
	r.Order.witness(e.By, r.Now, e.Fact)
	if !e.witnessed {
		r.Order.typedBy(e.By)
	}
	changed := auditFacts(r, e.By, e.Audit, before)
	if !changed {
		return fault.Conflict.Errorf("That changes nothing: the order says so already, or says something later.")
	}
	return nil
}

// FactWithdrawn takes a typed fact back. The reason becomes a note, so that it can be erased.
type FactWithdrawn struct {
	By     shop.UserID
	Fact   order.TypedID
	Reason string
}

func (e FactWithdrawn) apply(r *Record) error {
	return amend(r, e.By, func() error { return e.withdraw(r) })
}

func (e FactWithdrawn) withdraw(r *Record) error {
	before := r.Order.Merged()
	if len(r.Order.Typed()) == 0 || !r.Order.Facts.Withdraw(e.Fact, order.Signature{By: string(e.By), At: r.Now}) {
		return fault.Conflict.Errorf("That fact is withdrawn already, or is not one of this order's.")
	}
	r.Order.typedBy(e.By)
	addNote(r, e.By, e.Reason)
	auditFacts(r, e.By, "fact.withdrawn", before.Statement())
	if !r.Order.Merged().Returned().Received.Covers(before.Returned().Received) {
		expectRest(r)
		r.Handling.Arrivals.Review = ""
	}
	closedByPerson := slices.Contains(Closings, r.Why)
	if !closedByPerson && !r.Handling.Spent && !r.Paying() {
		// Even a denial that was sent may have rested on the fact.
		return rerun(r, e.By)
	}
	return nil
}

// RefundIdentified is the audit record's name for a person's answer to a doubt.
const RefundIdentified shop.AuditEvent = "fact.refund_identified"

// DoubtAnswered says whether a reported refund on the ticket's order is one that we know of, or another.
type DoubtAnswered struct {
	By     shop.UserID
	Answer order.Answer
}

func (e DoubtAnswered) apply(r *Record) error {
	return amend(r, e.By, func() error {
		before, after, err := r.Order.Answer(e.By, r.Now, e.Answer)
		if err != nil {
			return err
		}
		auditChange(r, e.By, RefundIdentified, nil, before, after)
		return nil
	})
}

// TotalLowered says that the shop shows a lower refunded total than it has reported.
// It changes the order's snapshot, which the caller must store.
type TotalLowered struct {
	By    shop.UserID
	Total money.Amount
}

func (e TotalLowered) apply(r *Record) error {
	return amend(r, e.By, func() error {
		before := r.Order.Merged().Statement()
		if err := r.Order.LowerTotal(e.By, e.Total); err != nil {
			return err
		}
		auditFacts(r, e.By, "fact.total_lowered", before)
		return nil
	})
}
