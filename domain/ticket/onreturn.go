package ticket

import (
	"cmp"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
)

// ReturnCounted says what has come back of the ticket's order so far.
type ReturnCounted struct {
	By shop.UserID
	// Total includes what is on record already, so that a unit which an import has reported cannot be counted again.
	Total order.Returned
	// MoreComing keeps the ticket waiting for the rest. Otherwise the amount follows what was received.
	MoreComing bool
	// Reason is why units were rejected. The customer is told it if all were.
	Reason string

	// Request and Quote are the last run's, and Policy is the one that its next run applies.
	Request quote.Request
	Quote   quote.Quote
	Policy  *policy.Policy
	Writer  notice.Writer
}

func (e ReturnCounted) apply(r *Record) error {
	return amend(r, e.By, func() error {
		if err := e.record(r); err != nil {
			return err
		}
		addNote(r, e.By, e.Reason)
		if !followsCount(r) {
			return nil
		}
		return e.narrowRequest(r)
	})
}

// record enters the goods that are news. A count with none may still confirm what an import has reported.
func (e ReturnCounted) record(r *Record) error {
	merged := r.Order.Merged()
	newID := func() order.ReturnID { return NewID[order.ReturnID]("ret", r.Now) }
	returns, err := merged.ReturnsUpTo(e.Total, newID, r.Now)
	if err != nil {
		return err
	}
	if returns != nil {
		return FactEntered{By: e.By, Audit: "fact.return", Fact: order.Typed{Returns: returns}}.enter(r)
	}
	asksForMoney := r.Last(func(a *Action) bool { return a.Kind.Pays() && a.Pending() }) != nil
	if !followsCount(r) || asksForMoney && !e.MoreComing {
		return fault.Conflict.Errorf("That changes nothing: the order says so already.")
	}
	auditChange(r, e.By, "return.confirmed", nil, "", merged.List(e.Total.Received))
	return nil
}

// narrowRequest cuts the request down to the units that came back, or denies it if none is accepted.
func (e ReturnCounted) narrowRequest(r *Record) error {
	widened := expectRest(r)
	if !widened && !e.Quote.Waits(policy.ForReturn) {
		return nil
	}
	countReturns(r)
	edit := *cmp.Or(r.Handling.Edit, &Edit{Order: r.OrderID, Request: e.Request, By: e.By})
	merged := r.Quotable(r.Order)
	q := r.Quote(e.Policy, merged, edit)
	if e.MoreComing || !q.Waits(policy.ForReturn) {
		return rerun(r, e.By)
	}
	narrowed, accepted := edit.Narrowed(merged, q)
	if accepted {
		r.Handling.Edit = &narrowed
		addEditor(r, e.By)
	} else if e.Reason != "" && !r.Drafts() {
		return e.deny(r)
	}
	return rerun(r, e.By)
}

// deny drafts the denial that follows a return of which nothing was accepted.
func (e ReturnCounted) deny(r *Record) error {
	if err := notice.CheckWords(e.Reason); err != nil {
		return err
	}
	drop(r, e.By, func(a *Action) bool { return a.Kind == Message || a.Pending() })
	return draftNotice(r, e.Writer, notice.Denied, notice.Facts{Reason: e.Reason}).send(r, e.By)
}
