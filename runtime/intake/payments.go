package intake

import (
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/refund"
	"github.com/refundry/refundry/domain/ticket"
)

// Payments stores what providers say of an order's payments, and wakes its tickets if that is news.
func Payments(tx *db.Tx, id refund.OrderID, read map[refund.PaymentID]refund.Provided) error {
	if len(read) == 0 {
		return nil
	}
	work, err := tx.Load(db.ForUpdate, nil, id)
	if err != nil {
		return err
	}
	order := work.Orders[id]
	for payment, provided := range read {
		// The first read after a refund of ours is kept even if it says nothing new, since it should have.
		old := order.Facts.Provided[payment]
		if !provided.Replaces(old) && !slices.ContainsFunc(order.Actions, func(a *ticket.Action) bool {
			return a.ConfirmedAt().After(old.ReadAt) && a.ConfirmedAt().Before(provided.ReadAt)
		}) {
			continue
		}
		if order.Facts.Provided == nil {
			order.Facts.Provided = map[refund.PaymentID]refund.Provided{}
		}
		order.Facts.Provided[payment], order.Amended = provided, true
	}
	if !order.Amended {
		return nil
	}
	if err := work.Save(); err != nil || !slices.ContainsFunc(order.Reports(), isOutcome) {
		return err
	}
	return tx.RecheckPaid([]refund.OrderID{id})
}
