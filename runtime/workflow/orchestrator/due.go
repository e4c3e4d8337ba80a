package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// sweepDue moves on the tickets whose time has come. If a batch fails, it tries each ticket alone,
// so that one bad ticket cannot keep the others from being paid or answered.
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
	errs := []error{batchErr, err}
	for _, id := range ids {
		alone := func(tx *db.Tx) (int, error) { return moveOn(tx, 1, id) }
		if _, err := db.Get(ctx, o.DB, tenant, alone); err != nil {
			errs = append(errs, fmt.Errorf("ticket %s: %w", id, err))
		}
	}
	return false, errors.Join(errs...)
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
		if err := due(r, writer); err != nil {
			return 0, err
		}
	}
	return len(records), work.Save()
}

func due(r *ticket.Record, writer notice.Writer) error {
	r.Expire()
	switch {
	case r.Status.Queued():
		r.DueAt, r.Changes.Job = r.Now.Add(ticket.Lease), ticket.Investigate
	case r.Last((*ticket.Action).Running) != nil:
		r.DueAt, r.Changes.Job = r.Now.Add(ticket.Lease), ticket.Execute
	case r.Status == ticket.Waiting:
		return waited(r, writer)
	case r.Status == ticket.AwaitingApproval:
		r.Follow()
	default:
		r.DueAt = time.Time{}
	}
	return nil
}

// waited reminds a customer whose return is late, and closes the ticket once its time is up.
func waited(r *ticket.Record, writer notice.Writer) error {
	over := !r.Now.Before(r.ClosesAt())
	goodsCameBack := func() bool { return r.Order != nil && len(r.Order.Merged().Unclaimed()) > 0 }
	switch {
	case r.Drafts():
		r.DueAt = r.Now.Add(time.Hour)
	case goodsCameBack() && (r.Why == ticket.ForReturn || r.Instructions() != nil):
		// Goods that came back must not be kept unpaid, nor their sender told that nothing came.
		r.Escalate(gate.Support, ticket.PartReturned, "", ticket.Normal)
	case over && r.Why == ticket.ForAnswer:
		r.Finalize(ticket.NeverAnswered)
	case over:
		r.Finalize(ticket.NeverReturned)
	case r.Why == ticket.ForReturn && !r.Memory.Reminded:
		r.Memory.Reminded = true
		closes := r.ClosesAt().In(r.Tenant.Settings.Zone.Location())
		return r.Send(shop.TheRuntime, r.Routine(writer, notice.Reminder, notice.Facts{Date: closes}))
	default:
		r.Wait(r.Why)
	}
	return nil
}
