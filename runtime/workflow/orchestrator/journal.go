package orchestrator

import (
	"context"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// journal is one run's agent.Journal, in the database. A run makes one call at a time.
type journal struct {
	db     *db.DB
	tenant shop.TenantID
	lease  *db.Lease
	// day is that of the latest hold.
	day calendar.Date
	// disabled is the switches as the latest transaction saw them. There is one before and after every call.
	disabled []gate.Capability
	// broke is the first failure of the database. Such a run says nothing of its ticket, and is not recorded.
	broke error
}

func (j *journal) Recall(key sha.Hash) (agent.Call, bool) {
	if i := slices.IndexFunc(j.lease.Calls, func(call agent.Call) bool { return call.Key == key }); i >= 0 {
		return j.lease.Calls[i], true
	}
	return agent.Call{}, false
}

func (j *journal) Hold(ctx context.Context, hold agent.Hold) (room agent.Room, _ error) {
	err := j.write(ctx, func(tx *db.Tx) (err error) {
		j.day = tx.Models.Today()
		room, err = tx.Models.HoldBudget(j.lease, hold)
		return err
	})
	return room, err
}

func (j *journal) Settle(ctx context.Context, hold agent.Hold, call agent.Call) error {
	return j.write(ctx, func(tx *db.Tx) error { return tx.Models.SettleBudget(j.lease, j.day, hold, call) })
}

// write outlives a run that is cut short, or a hold might be left with nothing to settle it.
func (j *journal) write(ctx context.Context, work func(*db.Tx) error) error {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	err := j.db.As(ctx, j.tenant, func(tx *db.Tx) error {
		j.disabled = tx.Tenant.Disabled
		return work(tx)
	})
	if j.broke == nil {
		j.broke = err
	}
	return err
}

// cleanupContext is a context for what must be written even though ctx has ended.
func cleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), ticket.Lease)
}
