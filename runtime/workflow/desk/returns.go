package desk

import (
	"cmp"
	"context"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
)

// Parcel is everything of an order that has come back so far, with what is on record already.
// It is a total, so that a unit which an import has reported cannot be counted again.
type Parcel struct {
	Received, Rejected order.Units
	// MoreComing keeps the ticket waiting for the rest. Otherwise the amount follows what was received.
	MoreComing bool
	// Reason is why units were rejected. The customer is told it if all were.
	Reason string
}

// RecordReturn says what has come back.
func (d Desk) RecordReturn(ctx context.Context, ref Ref, parcel Parcel) error {
	return d.amend(ctx, ref, func(c changing) error {
		o := c.Order.Merged()
		reason, err := parcel.reason(o.Returned())
		if err != nil {
			return err
		}
		newID := func() order.ReturnID { return ticket.NewID[order.ReturnID]("ret", c.Now) }
		total := order.Returned{Received: parcel.Received, Rejected: parcel.Rejected}
		returns, err := o.ReturnsUpTo(total, newID, c.Now)
		switch {
		case err != nil:
			return err
		case returns != nil:
			if err := c.Enter(d.By.ID, "fact.return", order.Typed{Returns: returns}); err != nil {
				return err
			}
		case c.FollowsCount() && (parcel.MoreComing || c.Last(asksForMoney) == nil):
			c.AuditChange(d.By.ID, "return.confirmed", nil, "", o.List(total.Received))
		default:
			return fault.Conflict.Errorf("That changes nothing: the order says so already.")
		}
		c.Note(d.By.ID, reason)
		if !c.FollowsCount() {
			return nil
		}
		return d.followCount(c, parcel.MoreComing, reason)
	})
}

func asksForMoney(a *ticket.Action) bool { return a.Kind.Money() && a.Pending() }

// reason must be given if more is rejected than is on record.
func (p Parcel) reason(known order.Returned) (string, error) {
	if p.Reason == "" && known.Rejected.Covers(p.Rejected) {
		return "", nil
	}
	return typed(p.Reason, "the reason for rejecting the goods")
}

// followCount narrows the request to the units that came back, or denies it if none is accepted.
func (d Desk) followCount(c changing, moreComing bool, reason string) error {
	run, err := c.tx.Runs.Get(c.Run)
	if err != nil {
		return err
	}
	widened := c.ExpectRest()
	if !widened && !run.Result.Quote.Waits(policy.ForReturn) {
		return nil
	}
	c.CountReturns()
	edit := *cmp.Or(c.Memory.Edit, &ticket.Edit{Order: c.OrderID, Request: run.Result.Proposal.Request, By: d.By.ID})
	order := c.Order.Merged()
	quote, err := c.quote(order, edit.Request, edit.Exception)
	if err != nil {
		return err
	}
	if moreComing || !quote.Waits(policy.ForReturn) {
		return c.Rerun(d.By.ID)
	}
	narrowed, accepted := edit.Narrowed(quote, order.Unclaimed())
	if accepted {
		c.Memory.Edit = &narrowed
		c.Touch(d.By.ID)
	} else if reason != "" && !c.Drafts() {
		return d.denyReturn(c, reason)
	}
	return c.Rerun(d.By.ID)
}

// denyReturn drafts the denial that follows a return of which nothing was accepted.
func (d Desk) denyReturn(c changing, reason string) error {
	if err := notice.CheckWords(reason); err != nil {
		return err
	}
	writer, err := c.tx.Policies.Writer()
	if err != nil {
		return err
	}
	c.Drop(d.By.ID, func(a *ticket.Action) bool { return a.Kind == ticket.Message || a.Pending() })
	c.Wakes = false
	text := c.Write(writer, notice.Denied, notice.Facts{Reason: reason})
	return c.Send(d.By.ID, ticket.Outgoing{Kind: notice.Denied, Text: text})
}
