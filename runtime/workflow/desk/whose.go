package desk

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

const answered = "fact.refund_identified"

// Answer says whether a reported refund on the ticket's order is one that we know of, or another.
func (d Desk) Answer(ctx context.Context, ref Ref, answer order.Answer) error {
	return d.amend(ctx, ref, func(c changing) error {
		before, after, err := c.Order.Answer(d.By.ID, c.Now, answer)
		if err != nil {
			return err
		}
		c.AuditChange(d.By.ID, answered, nil, before, after)
		return nil
	})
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
		return tx.Audit(ticket.AuditEntry{Actor: d.By.ID, Event: answered, Before: before, After: after})
	})
}

// LowerTotal says that the shop shows a lower refunded total for the ticket's order than it has reported.
func (d Desk) LowerTotal(ctx context.Context, ref Ref, total money.Amount) error {
	return d.amend(ctx, ref, func(c changing) error {
		before := c.Order.Merged().Statement()
		if err := c.Order.LowerTotal(d.By.ID, total); err != nil {
			return err
		}
		c.AuditFacts(d.By.ID, "fact.total_lowered", before)
		return c.tx.Orders.CorrectSnapshot(c.Order.Snapshot)
	})
}
