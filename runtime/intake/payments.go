package intake

import (
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// Payments stores what providers say of an order's payments, and wakes its tickets if that is news.
func Payments(tx *db.Tx, id order.ID, read map[order.PaymentID]order.Provided) error {
	if len(read) == 0 {
		return nil
	}
	work, err := tx.Tickets.Load(db.ForUpdate, nil, id)
	if err != nil {
		return err
	}
	o := work.Orders[id]
	for payment, provided := range read {
		// The first read after a refund of ours is kept even if it says nothing new, since it should have.
		old := o.Facts.Provided[payment]
		if !provided.Replaces(old) && !slices.ContainsFunc(o.Actions, func(a *ticket.Action) bool {
			return a.ConfirmedAt().After(old.ReadAt) && a.ConfirmedAt().Before(provided.ReadAt)
		}) {
			continue
		}
		if o.Facts.Provided == nil {
			o.Facts.Provided = map[order.PaymentID]order.Provided{}
		}
		o.Facts.Provided[payment], o.Amended = provided, true
	}
	if !o.Amended {
		return nil
	}
	if err := work.Save(); err != nil || !slices.ContainsFunc(o.Reports(), isOutcome) {
		return err
	}
	return tx.Due.RecheckPaid([]order.ID{id})
}
