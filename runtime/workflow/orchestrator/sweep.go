package orchestrator

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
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

// chore does a bounded piece of work in one transaction, and reports whether more may be left.
type chore func(*db.Tx) (more bool, _ error)

// chores follow the due tickets, in order of urgency. Each is done for every tenant before the next.
var chores = []chore{
	func(tx *db.Tx) (bool, error) { return inBatch(tx.Due.EndSnoozes, sweepBatch) },
	func(tx *db.Tx) (bool, error) { return inBatch(tx.Syncs.PromptDue, sweepBatch) },
	func(tx *db.Tx) (bool, error) { return inBatch(tx.Chain.Seal, db.SealBatch) },
	func(tx *db.Tx) (bool, error) { return inBatch(tx.Differences.Reconcile, sweepBatch) },
	func(tx *db.Tx) (bool, error) { return inBatch(tx.Figures.Count, countBatch) },
	func(tx *db.Tx) (bool, error) { return inBatch(tx.Search.Index, sweepBatch) },
	func(tx *db.Tx) (bool, error) { return inBatch(tx.Runs.ExpireTraces, sweepBatch) },
	func(tx *db.Tx) (bool, error) { return inBatch(tx.Uploads.Expire, sweepBatch) },
	func(tx *db.Tx) (bool, error) {
		done, err := settings.ExpireRequests(tx, sweepBatch)
		return done == sweepBatch, err
	},
}

// inBatch does at most limit things, and reports whether more may be left.
func inBatch(do func(limit int) (int, error), limit int) (more bool, _ error) {
	done, err := do(limit)
	return done >= limit, err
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
		if tenants, err = tx.Tenants.All(); err != nil {
			return err
		}
		if err := tx.Submissions.Expire(); err != nil {
			return err
		}
		return tx.People.ExpireCredentials()
	})}
	for _, tenant := range tenants {
		more, err := o.sweepDue(ctx, tenant)
		behind = behind || more
		errs = append(errs, err)
	}
	for _, c := range chores {
		for _, tenant := range tenants {
			more, err := o.repeat(ctx, tenant, c)
			behind = behind || more
			errs = append(errs, err)
		}
	}
	return behind, errors.Join(errs...)
}

func (o Orchestrator) repeat(ctx context.Context, tenant shop.TenantID, c chore) (more bool, _ error) {
	for range sweepPasses {
		more, err := db.Get(ctx, o.DB, tenant, c)
		if !more || err != nil {
			return false, err
		}
	}
	return true, nil
}
