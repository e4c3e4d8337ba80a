package reports

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/shop"
)

// charged is the agent, with its calls to models paid from a tenant's daily budget.
func charged(a agent.Agent, store *db.DB, tenant shop.TenantID) agent.Agent {
	a.Journal = &trialJournal{db: store, tenant: tenant}
	return a
}

// trialJournal is the agent.Journal of one eval or replay, which makes one call at a time. It keeps no answers.
type trialJournal struct {
	db     *db.DB
	tenant shop.TenantID
	// day is that of the latest hold.
	day calendar.Date
}

// A trial leaves the last quarter of the budget to real tickets. It has no lease that could expire, so its whole hold
// counts as spent until it is settled.
func trial(hold agent.Hold) agent.Hold {
	return agent.Hold{Budget: hold.Budget - hold.Budget/4, Most: hold.Most, Deposit: hold.Most}
}

func (*trialJournal) Recall(sha.Hash) (agent.Call, bool) { return agent.Call{}, false }

func (j *trialJournal) Hold(ctx context.Context, hold agent.Hold) (agent.Room, error) {
	return db.Get(ctx, j.db, j.tenant, func(tx *db.Tx) (agent.Room, error) {
		j.day = tx.Models.Today()
		return tx.Models.HoldBudget(&db.Lease{}, trial(hold))
	})
}

// Settle works even if the run was stopped, so that the unused part of the hold is given back.
func (j *trialJournal) Settle(ctx context.Context, hold agent.Hold, call agent.Call) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lease)
	defer cancel()
	return j.db.As(ctx, j.tenant, func(tx *db.Tx) error {
		return tx.Models.SettleBudget(&db.Lease{}, j.day, trial(hold), call)
	})
}
