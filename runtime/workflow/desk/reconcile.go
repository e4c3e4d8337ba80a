package desk

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// maxAccepted is the most orders whose differences are accepted at once.
const maxAccepted = 200

// Accept says that finance has looked into differences, given by their keys for each order, and lets them stand.
// It changes neither the order nor the ledger. If any has changed since it was shown, none is accepted.
func (d Desk) Accept(ctx context.Context, keys map[order.ID][]string) error {
	if err := d.By.Must(gate.Finance); err != nil {
		return err
	}
	if len(keys) == 0 || len(keys) > maxAccepted {
		return fault.Invalid.Errorf("Tick the differences of 1 to %d orders.", maxAccepted)
	}
	return d.DB.As(ctx, d.By.Tenant, func(tx *db.Tx) error {
		orders, err := tx.Differences.Compare(db.ForUpdate, slices.Sorted(maps.Keys(keys)))
		if err != nil {
			return err
		}
		if len(orders) < len(keys) {
			return db.ErrNotFound
		}
		var entries []ticket.AuditEntry
		for _, order := range orders {
			id := order.Snapshot.ID
			for _, key := range keys[id] {
				i := slices.IndexFunc(order.Open, func(d ticket.Difference) bool { return d.Key() == key })
				if i < 0 {
					return fault.Conflict.Errorf("A difference on order %s has changed, or is settled. "+
						"Look at the list again.", order.Snapshot.Label())
				}
				if order.Open[i].Kind == ticket.InDoubt {
					return fault.Invalid.Errorf("Say whose refund it is on order %s. That cannot be accepted.",
						order.Snapshot.Label())
				}
				entries = append(entries, d.accepted(order.Snapshot, order.Open[i]))
			}
			if err := tx.Differences.Accept(id, keys[id]); err != nil {
				return err
			}
		}
		return tx.Audit(entries...)
	})
}

func (d Desk) accepted(o order.Order, difference ticket.Difference) ticket.AuditEntry {
	ours, theirs := difference.Ours, difference.Theirs
	money := o.Currency.Format
	before := fmt.Sprintf("Order %s, refund %s: %s here, %s at the provider",
		o.ID, cmp.Or(theirs.ID, ours.ID), money(ours.Amount), money(theirs.Amount))
	return ticket.AuditEntry{
		Actor:  d.By.ID,
		Event:  "difference.accepted",
		Ticket: ticket.ID(cmp.Or(ours.Own, &order.Own{}).Ticket),
		Action: ticket.ActionID(ours.Action),
		Before: before,
		After:  "accepted",
	}
}

// ExplainOnOrder is ExplainRefund for an order, which need have no ticket.
func (d Desk) ExplainOnOrder(ctx context.Context, on order.ID, id order.RefundID, purpose order.Purpose) error {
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
		o := work.Orders[on].Merged()
		open := o.Balance().Unexplained
		i := slices.IndexFunc(open, func(r order.Refund) bool { return r.ID == id })
		if i < 0 {
			return fault.Conflict.Errorf("That refund is explained already.")
		}
		if err := checkPurpose(o, purpose); err != nil {
			return err
		}
		work.Orders[on].Enter(d.By.ID, tx.Now, explanation(open[i], purpose))
		if err := work.Save(); err != nil {
			return err
		}
		what := fmt.Sprintf("Order %s, refund %s: %s for ", on, id, o.Currency.Format(open[i].Amount))
		return tx.Audit(ticket.AuditEntry{
			Actor:  d.By.ID,
			Event:  "fact.refund_explained",
			Before: what + o.Describe(order.Purpose{}),
			After:  what + o.Describe(purpose),
		})
	})
}
