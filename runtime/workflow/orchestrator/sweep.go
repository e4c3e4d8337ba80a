package orchestrator

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/settings"
)

const (
	sweepEvery = 10 * time.Second
	// catchUpEvery is the pause after a sweep that left work undone.
	catchUpEvery = time.Second
	sweepBatch   = 500
	// sweepPasses bounds one tenant's share of a sweep.
	sweepPasses = 10
	// countBatch is larger, since a ticket makes several moves.
	countBatch = 2000
)

// KeepSweeping sweeps until ctx ends. Every process does, so that none waits for a dead leader's lease.
func (o Orchestrator) KeepSweeping(ctx context.Context, log *slog.Logger) {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		behind, err := o.doChores(ctx)
		if err != nil && ctx.Err() == nil {
			log.Error("sweep failed", "error", err)
		}
		next := ticker.C
		if behind {
			next = time.After(catchUpEvery)
		}
		select {
		case <-ctx.Done():
			return
		case <-next:
		}
	}
}

// chore does at most limit things in one transaction, and says how many it did.
type chore struct {
	do    func(tx *db.Tx, limit int) (int, error)
	limit int
}

// chores are in order of urgency, and each is done for every tenant before the next.
var chores = []chore{
	{sweep, sweepBatch}, {(*db.Tx).EndSnoozes, sweepBatch}, {(*db.Tx).PromptConnectors, sweepBatch},
	{(*db.Tx).SealAudit, db.SealBatch}, {(*db.Tx).Reconcile, sweepBatch},
	{(*db.Tx).Count, countBatch}, {(*db.Tx).Index, sweepBatch},
	{(*db.Tx).ExpireTraces, sweepBatch}, {(*db.Tx).ExpireUploads, sweepBatch}, {settings.ExpireRequests, sweepBatch},
}

// Sweep picks up what is due, expired or stranded.
// Then it seals the audit record, reconciles, counts the live record, and removes old traces.
func (o Orchestrator) Sweep(ctx context.Context) error {
	_, err := o.doChores(ctx)
	return err
}

func (o Orchestrator) doChores(ctx context.Context) (behind bool, _ error) {
	var tenants []shop.TenantID
	errs := []error{o.DB.Global(ctx, func(tx *db.Tx) (err error) {
		if tenants, err = tx.Tenants(); err != nil {
			return err
		}
		if err := tx.ExpireSubmissions(); err != nil {
			return err
		}
		return db.ExpireCredentials(tx)
	})}
	for _, c := range chores {
		for _, tenant := range tenants {
			more, err := o.repeat(ctx, tenant, c)
			behind, errs = behind || more, append(errs, err)
		}
	}
	return behind, errors.Join(errs...)
}

func (o Orchestrator) repeat(ctx context.Context, tenant shop.TenantID, c chore) (more bool, _ error) {
	for range sweepPasses {
		done, err := db.Get(ctx, o.DB, tenant, func(tx *db.Tx) (int, error) { return c.do(tx, c.limit) })
		if done < c.limit || err != nil {
			return false, err
		}
	}
	return true, nil
}

func sweep(tx *db.Tx, limit int) (int, error) {
	records, err := tx.Due(limit)
	if err != nil || len(records) == 0 {
		return 0, err
	}
	work, err := tx.Complete(db.ForUpdate, records)
	if err != nil {
		return 0, err
	}
	writer, err := tx.Writer()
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
