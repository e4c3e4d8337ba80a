package ticket

import "github.com/refundry/refundry/domain/shop"

// Lane is the slot in whose line the executor should look at the ticket. An unpaid refund goes straight to the slot
// that pays it, which saves a transaction. Any other ticket has no lane yet, and the executor sorts it.
func (r *Record) Lane() shop.Slot {
	action := r.OnlyRunning()
	switch {
	case action == nil || !action.Kind.Money() || action.MoneyStatus() == Succeeded:
		return ""
	case r.Order.Snapshot.Source.Via != "":
		return shop.Store
	}
	return shop.Payments
}
