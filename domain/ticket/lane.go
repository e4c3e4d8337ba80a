package ticket

import "github.com/refundry/refundry/domain/shop"

// Lane chooses the executor's queue for the ticket. An unpaid refund goes straight to the queue of the connector that
// pays it, which saves a transaction. For any other ticket it is "", and the executor chooses.
func (r *Record) Lane() shop.Slot {
	action := r.OnlyRunning()
	switch {
	case action == nil || !action.Kind.Pays() || action.PaymentStatus() == Succeeded:
		return ""
	case action.Quote.Amount == 0:
		return "" // only credit or goods
	case r.Order.Snapshot.Source.Via != "":
		return shop.Store
	}
	return shop.Payments
}
