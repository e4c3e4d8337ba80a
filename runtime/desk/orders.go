package desk

import (
	"context"
	"fmt"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/fault"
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
	refused := fault.Partial{}
	stored, err := db.Get(ctx, d.DB, d.By.Tenant, func(tx *db.Tx) (Stored, error) {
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
			if fresh[order.ID] {
				senders = append(senders, order.Customer.Email)
			} else {
				known = append(known, order)
			}
		}
		changed, err := update(tx, known, refused)
		if err != nil {
			return Stored{}, err
		}
		ids := make([]refund.OrderID, len(changed))
		for i, order := range changed {
			ids[i], senders = order.ID, append(senders, order.Customer.Email)
		}
		return Stored{len(added), len(changed), sent - len(added) - len(changed) - len(refused)}, tx.Wake(ids, senders)
	})
	if err == nil && len(refused) > 0 {
		err = refused
	}
	return stored, err
}

func update(tx *db.Tx, orders []refund.Order, refused fault.Partial) (changed []refund.Order, err error) {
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
			orders[i], refused[string(order.ID)] = old, fmt.Sprintf("it is stored in %s, and cannot become %s", old.Currency, order.Currency)
			continue
		}
		if orders[i] = refund.Advance(old, order); orders[i].Same(old) {
			continue
		}
		changed = append(changed, orders[i])
		if slices.ContainsFunc(order.Refunds, func(r refund.Refund) bool { return r.Status == refund.Failed }) {
			failures = append(failures, order.ID)
		}
	}
	if err := tx.UpdateOrders(orders); err != nil {
		return nil, err
	}
	return changed, tx.RecheckPaid(failures)
}
