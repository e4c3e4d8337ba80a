package desk

import (
	"context"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/seen"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Take claims a ticket, unless a colleague has it. Assign takes one over.
func (d Desk) Take(ctx context.Context, id ticket.ID) error {
	return d.change(ctx, Ref{ID: id}, ticket.Handlers, func(c lockedTicket) error {
		if c.Assignee != "" && c.Assignee != d.By.ID {
			holder, err := c.tx.People.Colleague(c.Assignee)
			if err != nil {
				return err
			}
			if holder.Is(ticket.Handlers...) {
				return fault.Conflict.Errorf("%s has it already. To take it over, assign it to yourself.",
					holder.Label())
			}
		}
		return c.Apply(ticket.Assigned{By: d.By.ID, To: d.By.ID})
	})
}

// Assign gives a ticket to someone who handles tickets or, with "", to nobody.
func (d Desk) Assign(ctx context.Context, id ticket.ID, to shop.UserID) error {
	return d.change(ctx, Ref{ID: id}, ticket.Handlers, func(c lockedTicket) error {
		holder, err := c.tx.People.Colleague(c.Assignee)
		if err != nil {
			return err
		}
		if err := d.Seen.Check(c.SeenAssignee(holder.Label())); err != nil {
			return err
		}
		if to != "" {
			person, err := c.tx.People.Colleague(to)
			if err != nil {
				return err
			}
			if !person.Is(ticket.Handlers...) {
				return fault.Invalid.Errorf("Choose someone in support, or a lead.")
			}
		}
		return c.Apply(ticket.Assigned{By: d.By.ID, To: to})
	})
}

// Snooze takes a ticket out of its queue for a time.
func (d Desk) Snooze(ctx context.Context, ref Ref, until time.Time) error {
	return d.change(ctx, ref, ticket.Handlers, func(c lockedTicket) error {
		if err := c.heldAsSeen(d.Seen); err != nil {
			return err
		}
		return c.Apply(ticket.Snoozed{By: d.By, Until: until})
	})
}

// Unsnooze puts a snoozed ticket back in its queue.
func (d Desk) Unsnooze(ctx context.Context, id ticket.ID) error {
	return d.change(ctx, Ref{ID: id}, ticket.Handlers, func(c lockedTicket) error {
		if err := c.heldAsSeen(d.Seen); err != nil {
			return err
		}
		return c.Apply(ticket.Unsnoozed{By: d.By.ID})
	})
}

// heldAsSeen refuses a ticket that was claimed, assigned, snoozed or woken since its reader saw it.
func (c lockedTicket) heldAsSeen(version seen.Version) error {
	holder, err := c.tx.People.Colleague(c.Assignee)
	if err != nil {
		return err
	}
	return version.Check(c.SeenHolding(holder.Label(), c.Tenant.Settings.Zone.Location()))
}
