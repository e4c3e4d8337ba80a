package desk

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// Answer says whether a reported refund on the ticket's order is one that we know of, or another.
func (d Desk) Answer(ctx context.Context, ref Ref, answer order.Answer) error {
	return d.apply(ctx, ref, Workers, ticket.DoubtAnswered{By: d.By.ID, Answer: answer})
}

// AnswerOnOrder is Answer for an order, which need have no ticket.
func (d Desk) AnswerOnOrder(ctx context.Context, on order.ID, answer order.Answer) error {
	if err := d.By.Must(gate.Finance); err != nil {
		return err
	}
	return d.DB.As(ctx, d.By.Tenant, func(tx *db.Tx) error {
		work, err := tx.Tickets.Complete(db.ForUpdate, nil, on)
		if err != nil {
			return err
		}
		if work.Orders[on] == nil {
			return db.ErrNotFound
		}
		before, after, err := work.Orders[on].Answer(d.By.ID, tx.Now, answer)
		if err != nil {
			return err
		}
		if err := work.Save(); err != nil {
			return err
		}
		entry := ticket.AuditEntry{Actor: d.By.ID, Event: ticket.RefundIdentified, Before: before, After: after}
		return tx.Audit(entry)
	})
}

// LowerTotal says that the shop shows a lower refunded total for the ticket's order than it has reported.
func (d Desk) LowerTotal(ctx context.Context, ref Ref, total money.Amount) error {
	return d.change(ctx, ref, Workers, func(c lockedTicket) error {
		if err := c.Apply(ticket.TotalLowered{By: d.By.ID, Total: total}); err != nil {
			return err
		}
		return c.tx.Orders.CorrectSnapshot(c.Order.Snapshot)
	})
}
