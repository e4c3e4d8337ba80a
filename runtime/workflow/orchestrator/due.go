package orchestrator

import (
	"context"
	"errors"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// sweepDue moves on the tickets whose time has come. If a batch fails, it tries each ticket alone.
func (o Orchestrator) sweepDue(ctx context.Context, tenant shop.TenantID) (more bool, _ error) {
	inBatches := func(tx *db.Tx) (bool, error) {
		moved, err := moveOn(tx, sweepBatch, "")
		return moved == sweepBatch, err
	}
	more, batchErr := o.repeat(ctx, tenant, inBatches)
	if batchErr == nil {
		return more, nil
	}
	ids, err := db.Get(ctx, o.DB, tenant, func(tx *db.Tx) ([]ticket.ID, error) { return tx.Due.IDs(sweepBatch) })
	aloneErr := db.EachAlone(ids, func(id ticket.ID) error {
		_, err := db.Get(ctx, o.DB, tenant, func(tx *db.Tx) (int, error) { return moveOn(tx, 1, id) })
		return err
	})
	return false, errors.Join(batchErr, err, aloneErr)
}

func moveOn(tx *db.Tx, limit int, only ticket.ID) (int, error) {
	records, err := tx.Due.Lock(limit, only)
	if err != nil || len(records) == 0 {
		return 0, err
	}
	work, err := tx.Tickets.Complete(db.ForUpdate, records)
	if err != nil {
		return 0, err
	}
	writer, err := tx.Policies.Writer()
	if err != nil {
		return 0, err
	}
	for _, r := range records {
		if err := r.Apply(ticket.TimePassed{Writer: writer}); err != nil {
			return 0, err
		}
	}
	return len(records), work.Save()
}
