package desk

import (
	"context"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

// PutOrders stores checked orders, never moving a fact backwards, and wakes the tickets that waited for them.
func (d Desk) PutOrders(ctx context.Context, orders []refund.Order) (Stored, error) {
	if err := d.By.Must(gate.Support); err != nil || len(orders) == 0 {
		return Stored{}, err
	}
	sent, orders := len(orders), refund.Latest(orders)
	for _, order := range orders {
		for i, p := range order.Payments {
			order.Payments[i].Method, order.Payments[i].Reference = ticket.Text(p.Method), ticket.Text(p.Reference)
		}
	}
	return db.Get(ctx, d.DB, d.By.Tenant, func(tx *db.Tx) (Stored, error) {
		added, err := tx.InsertOrders(orders)
		if err != nil {
			return Stored{}, err
		}
		fresh := make(map[refund.OrderID]bool, len(added))
		for _, id := range added {
			fresh[id] = true
		}
		var known []refund.Order
		var senders []string
		for _, order := range orders {
			if senders = append(senders, order.Customer.Email); !fresh[order.ID] {
				known = append(known, order)
			}
		}
		changed, err := d.update(tx, known)
		if err != nil {
			return Stored{}, err
		}
		if len(added)+len(changed) == 0 {
			senders = nil
		}
		return Stored{len(added), len(changed), sent - len(added) - len(changed)}, tx.Wake(changed, senders)
	})
}

func (d Desk) update(tx *db.Tx, orders []refund.Order) (changed []refund.OrderID, err error) {
	ids := make([]refund.OrderID, len(orders))
	for i, order := range orders {
		ids[i] = order.ID
	}
	stored, err := tx.Orders(db.ForUpdate, ids)
	if err != nil {
		return nil, err
	}
	var failures []refund.OrderID
	for i, order := range orders {
		old := stored[order.ID].Snapshot
		if old.Currency != order.Currency {
			return nil, conflict("Order %s is stored in %s, and cannot become %s.", order.ID, old.Currency, order.Currency)
		}
		if orders[i] = refund.Advance(old, order); orders[i].Same(old) {
			continue
		}
		changed = append(changed, order.ID)
		if slices.ContainsFunc(order.Refunds, func(r refund.Refund) bool { return r.Status == refund.Failed }) {
			failures = append(failures, order.ID)
		}
	}
	if err := tx.UpdateOrders(orders); err != nil {
		return nil, err
	}
	return changed, tx.RecheckPaid(failures)
}
