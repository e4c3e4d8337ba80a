package intake

import (
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/refund"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Orders stores checked orders, never moving a fact backwards, and wakes the tickets that waited for them.
func Orders(tx *db.Tx, orders []refund.Order) (_ Stored, refused fault.Partial, _ error) {
	if len(orders) == 0 {
		return Stored{}, nil, nil
	}
	sent := orders
	orders, refused = Fold(sent, tx.Now)
	for _, order := range orders {
		for i, p := range order.Payments {
			order.Payments[i].Method, order.Payments[i].Reference = ticket.Text(p.Method), ticket.Text(p.Reference)
		}
	}
	orders, err := identify(tx, orders, refused)
	if err != nil {
		return Stored{}, nil, err
	}
	added, err := tx.InsertOrders(orders)
	if err != nil {
		return Stored{}, nil, err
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
		return Stored{}, nil, err
	}
	ids := make([]refund.OrderID, len(changed))
	for i, order := range changed {
		ids[i], senders = order.ID, append(senders, order.Customer.Email)
	}
	taken := 0
	for _, order := range sent {
		if refused[string(order.ID)] == "" {
			taken++
		}
	}
	return Stored{len(added), len(changed), taken - len(added) - len(changed)}, refused, tx.Wake(ids, senders)
}

func update(tx *db.Tx, orders []refund.Order, refused fault.Partial) (changed []refund.Order, err error) {
	ids := make([]refund.OrderID, len(orders))
	for i, order := range orders {
		ids[i] = order.ID
	}
	if err := keepRestored(tx, ids); err != nil {
		return nil, err
	}
	stored, err := tx.Orders(db.ForUpdate, ids)
	if err != nil {
		return nil, err
	}
	var outcomes []refund.OrderID
	// Only what is taken counts as imported now: finance relies on that time.
	var taken []refund.Order
	for _, order := range orders {
		old := stored[order.ID].Snapshot
		if problem := clash(old, order); problem != "" {
			refused[string(order.ID)] = problem
			continue
		}
		from := old.ReceivedAt(stored[order.ID].ImportedAt)
		if old.Source.Via != "" && !tx.Tenant.Has(shop.Store) {
			// Its connector is gone, and its references with it, so files keep it current again.
			from.Source, from.Payments = refund.Source{}, old.Masked().Payments
		}
		if from.Outranks(order) {
			continue
		}
		next := refund.Advance(from, order)
		taken = append(taken, next)
		if next.Same(old) {
			continue
		}
		changed = append(changed, next)
		if slices.ContainsFunc(order.Refunds, isOutcome) {
			outcomes = append(outcomes, order.ID)
		}
	}
	if err := tx.UpdateOrders(taken); err != nil {
		return nil, err
	}
	return changed, tx.RecheckPaid(outcomes)
}

// keepRestored matters only until finance has listed the refunds that a backup lacks.
func keepRestored(tx *db.Tx, ids []refund.OrderID) error {
	if !tx.Tenant.Halted {
		return nil
	}
	work, err := tx.Complete(db.ForUpdate, nil, ids...)
	if err != nil {
		return err
	}
	for _, order := range work.Orders {
		order.KeepRestored(tx.Tenant.Restored)
	}
	return work.Save()
}

// isOutcome reports whether a reported refund may be news of one of ours.
func isOutcome(r refund.Refund) bool { return r.Status == refund.Failed || r.Action != "" }
