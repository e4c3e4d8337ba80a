package desk

import (
	"cmp"
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// Rerun investigates a ticket again, without what an outside agent made of it.
// That stays, as any reading does, once the customer has been told what to send back.
func (d Desk) Rerun(ctx context.Context, ref Ref) error {
	return d.change(ctx, ref, ticket.Handlers, func(c changing) error {
		if c.Instructions() == nil {
			c.Memory.Outside = ticket.Outside{}
		}
		return c.Rerun(d.By.ID)
	})
}

// Release lets a ticket that came in draft-only mode go on to approval.
func (d Desk) Release(ctx context.Context, ref Ref) error {
	return d.change(ctx, ref, ticket.Handlers, func(c changing) error {
		switch {
		case c.Tenant.Mode == gate.DraftOnly:
			return fault.Conflict.Errorf("The shop is in draft-only mode. An admin can change that in Settings.")
		case !c.Memory.Held && c.Status != ticket.Drafted:
			return fault.Conflict.Errorf("Ticket %s is released already.", c.Ticket.ID)
		}
		c.Memory.Held = false
		c.AuditChange(d.By.ID, "ticket.released", nil, "held as a draft", "released")
		return c.Rerun(d.By.ID)
	})
}

// Propose puts a person's own proposal in the Maker's place. It meets the same Checker and the same approval.
func (d Desk) Propose(ctx context.Context, ref Ref, edit ticket.Edit) error {
	if err := ticket.CheckRequest(&edit.Request); err != nil {
		return err
	}
	if err := fault.OneOf("reason", edit.Request.Reason, policy.Reasons); err != nil {
		return err
	}
	if edit.Exception != nil || edit.Note != "" {
		var err error
		if edit.Note, err = typed(edit.Note, "a reason for the exception, which finance will see"); err != nil {
			return err
		}
	}
	return d.change(ctx, ref, ticket.Handlers, func(c changing) error {
		order, err := c.mayRead(edit.Order)
		if err != nil {
			return err
		}
		if err := c.staysWith(edit.Order); err != nil {
			return err
		}
		if err := c.withinRefundable(order, edit); err != nil {
			return err
		}
		if c.Repeats(order, edit) {
			return nil
		}
		edit.By = d.By.ID
		c.Memory.Edit = &edit
		c.Memory.Spent = false
		c.Memory.Interrupted = false
		c.Memory.Moved = nil
		c.Touch(d.By.ID)
		c.Note(d.By.ID, edit.Note)
		c.AuditEdit(d.By.ID, order, edit)
		return c.Rerun(d.By.ID)
	})
}

// mayRead loads an order that is the sender's, or that is linked to the ticket.
func (c changing) mayRead(id order.ID) (order.Order, error) {
	work, err := c.tx.Tickets.Complete(db.ForReading, nil, id)
	if err != nil {
		return order.Order{}, err
	}
	o := work.Orders[id]
	linked := c.Memory.Link != nil && c.Memory.Link.Order == id
	if o == nil || !linked && o.Snapshot.Customer.Email != c.Ticket.From {
		return order.Order{}, fault.Invalid.Errorf("Choose one of the sender's orders, or link the order first.")
	}
	return o.Merged(), nil
}

// quote applies the ticket's policy to a request.
func (c changing) quote(order order.Order, request quote.Request, exception *quote.Exception) (quote.Quote, error) {
	policy, err := c.tx.Policies.Get(c.RunPolicy())
	if err != nil || policy == nil {
		return quote.Quote{}, err
	}
	return quote.For(policy, order, quote.Claim{
		Request: request, Ticket: string(c.Ticket.ID), At: c.Ticket.ReceivedAt, Now: c.Now,
		Exception: *cmp.Or(exception, &quote.Exception{}),
	}), nil
}

// withinRefundable refuses at once what a run could only escalate, so that the form keeps what was typed.
func (c changing) withinRefundable(order order.Order, edit ticket.Edit) error {
	if e := edit.Exception; e != nil && edit.Request.Reason == policy.DuplicateCharge && (e.AddsMoney() || e.AddOns) {
		return fault.Invalid.Errorf("A double charge is refunded by itself. " +
			"Propose anything else afterwards, under another reason.")
	}
	q, err := c.quote(order, edit.Request, edit.Exception)
	if q.Cause == quote.AboveRefundable || q.Cause == quote.UnknownLine {
		return fault.Invalid.Errorf("%s", q.Detail)
	}
	return err
}

// staysWith keeps a ticket with the order on which it has moved money, where a late failure will look for it.
func (c changing) staysWith(id order.ID) error {
	if id != c.OrderID && c.Last(func(a *ticket.Action) bool { return a.MoneyStatus() != "" }) != nil {
		return fault.Conflict.Errorf("This ticket has refunded another order. Open a new ticket for this one.")
	}
	return nil
}

// Link ties the ticket to an order that is not its sender's, for a reason that finance sees.
func (d Desk) Link(ctx context.Context, ref Ref, orderName, reason string) error {
	reason, err := typed(reason, "the reason why this sender may speak for the order")
	if err != nil {
		return err
	}
	return d.change(ctx, ref, ticket.Handlers, func(c changing) error {
		id, err := c.tx.Orders.Find(orderName)
		if err != nil {
			return err
		}
		if err := c.staysWith(id); err != nil {
			return err
		}
		c.Memory.Link = &ticket.Link{Order: id, Note: reason, By: d.By.ID}
		c.Memory.Edit = nil
		c.Memory.Outside = ticket.Outside{}
		c.Touch(d.By.ID)
		c.Note(d.By.ID, reason)
		c.AuditChange(d.By.ID, "order.linked", nil, string(c.OrderID), string(id))
		return c.Rerun(d.By.ID)
	})
}

// Void proposes cancelling a whole order whose payment was never captured.
func (d Desk) Void(ctx context.Context, ref Ref) error {
	return d.afresh(ctx, ref, func(c changing) error {
		if err := c.Voidable(); err != nil {
			return err
		}
		run, err := c.tx.Runs.Get(c.Run)
		if err != nil {
			return err
		}
		writer, err := c.tx.Policies.Writer()
		if err != nil {
			return err
		}
		if !run.Result.Proposal.Request.Cancels(c.Order.Snapshot) {
			return fault.Conflict.Errorf("The customer asks for only part of the order, or for none of it. " +
				"Edit it in the shop, and capture the right amount.")
		}
		return c.RequestVoid(d.By.ID, writer)
	})
}

// afresh drops whatever the ticket was about to do, and lets apply start something else.
func (d Desk) afresh(ctx context.Context, ref Ref, apply func(changing) error) error {
	return d.change(ctx, ref, ticket.Handlers, func(c changing) error {
		if c.Status.Queued() {
			return fault.Conflict.Errorf("The ticket is being investigated. Try again in a moment.")
		}
		if err := c.Busy(); err != nil {
			return err
		}
		c.Drop(d.By.ID, func(a *ticket.Action) bool { return a.Kind != ticket.StopGoods })
		// A question asked while goods are awaited does not end the wait for them.
		c.Wakes, c.Memory.Unread = c.Wakes && (c.Why == ticket.ForReturn || c.Why == ticket.ForDelivery), false
		return apply(c)
	})
}

// StopGoods cancels unshipped lines at once, ahead of finance's decision on the money.
func (d Desk) StopGoods(ctx context.Context, ref Ref) error {
	return d.change(ctx, ref, []gate.Role{gate.Support}, func(c changing) error { return c.StopGoods(d.By.ID) })
}
