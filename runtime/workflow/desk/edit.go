package desk

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
)

// Rerun investigates a ticket again.
func (d Desk) Rerun(ctx context.Context, ref Ref) error {
	return d.apply(ctx, ref, ticket.Handlers, ticket.RerunAsked{By: d.By.ID})
}

// Release lets a ticket that came in draft-only mode go on to approval.
func (d Desk) Release(ctx context.Context, ref Ref) error {
	return d.apply(ctx, ref, ticket.Handlers, ticket.Released{By: d.By.ID})
}

// Propose puts a person's own proposal in the Maker's place.
func (d Desk) Propose(ctx context.Context, ref Ref, edit ticket.Edit) error {
	edit.Request = edit.Request.MapWords(ticket.Text)
	if err := edit.Request.Check(); err != nil {
		return err
	}
	if err := fault.OneOf("reason", edit.Request.MainReason(), policy.Reasons); err != nil {
		return err
	}
	if edit.Exception != nil || edit.Note != "" {
		var err error
		if edit.Note, err = typed(edit.Note, "a reason for the exception, which finance will see"); err != nil {
			return err
		}
	}
	edit.By = d.By.ID
	return d.change(ctx, ref, ticket.Handlers, func(c lockedTicket) error {
		chosen, err := c.mayRead(edit.Order)
		if err != nil {
			return err
		}
		inForce, err := c.tx.Policies.Get(c.NextRun().Policy())
		if err != nil {
			return err
		}
		return c.Apply(ticket.ProposalMade{Edit: edit, Order: chosen, Policy: inForce})
	})
}

// mayRead loads an order that is the sender's, or that is linked to the ticket.
func (c lockedTicket) mayRead(id order.ID) (order.Order, error) {
	work, err := c.tx.Tickets.Complete(db.ForReading, nil, id)
	if err != nil {
		return order.Order{}, err
	}
	o := work.Orders[id]
	linked := c.Handling.Link != nil && c.Handling.Link.Order == id
	if o == nil || !linked && o.Snapshot.Customer.Email != c.Ticket.From {
		return order.Order{}, fault.Invalid.Errorf("Choose one of the sender's orders, or link the order first.")
	}
	return o.Merged(), nil
}

// Link ties the ticket to an order that is not its sender's, for a reason that finance sees.
func (d Desk) Link(ctx context.Context, ref Ref, orderName, reason string) error {
	reason, err := typed(reason, "the reason why this sender may speak for the order")
	if err != nil {
		return err
	}
	return d.change(ctx, ref, ticket.Handlers, func(c lockedTicket) error {
		id, err := c.tx.Orders.Find(orderName)
		if err != nil {
			return err
		}
		return c.Apply(ticket.OrderLinked{Link: ticket.Link{Order: id, Note: reason, By: d.By.ID}})
	})
}

// Void proposes cancelling a whole order whose payment was never captured.
func (d Desk) Void(ctx context.Context, ref Ref) error {
	return d.change(ctx, ref, ticket.Handlers, func(c lockedTicket) error {
		result, err := c.lastResult()
		if err != nil {
			return err
		}
		writer, err := c.tx.Policies.Writer()
		if err != nil {
			return err
		}
		return c.Apply(ticket.VoidProposed{By: d.By.ID, Request: result.Proposal.Request, Writer: writer})
	})
}

// StopGoods cancels unshipped lines at once, ahead of finance's decision on the money.
func (d Desk) StopGoods(ctx context.Context, ref Ref) error {
	return d.apply(ctx, ref, []gate.Role{gate.Support}, ticket.GoodsStopAsked{By: d.By.ID})
}

// StopPayment keeps the ticket's approved money from being paid, as when the customer no longer wants it.
func (d Desk) StopPayment(ctx context.Context, ref Ref, note string) error {
	note, err := typed(note, "the reason")
	if err != nil {
		return err
	}
	return d.apply(ctx, ref, Workers, ticket.StopAsked{By: d.By.ID, Note: note})
}
