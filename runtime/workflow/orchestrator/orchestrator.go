// Package orchestrator is the work that nobody clicks for: running the agent, waking tickets, syncing connectors,
// and the sweep. It meets desk and executor only through rows and jobs, and never imports them.
package orchestrator

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/ticket"
)

// Orchestrator runs one agent on every tenant's tickets.
type Orchestrator struct {
	DB    *db.DB
	Agent agent.Agent
}

// Register adds the orchestrator's workers.
func (o Orchestrator) Register(workers *db.Workers, crew *Crew) {
	db.OnDueBatch[db.InvestigateJob](workers, crew.Investigate)
	db.OnBatch[db.RefreshJob](workers, o.Refresh)
	db.OnDueConnector(workers, o.Sync)
}

// Refresh reruns the tickets whose order has changed under them.
func (o Orchestrator) Refresh(ctx context.Context, batch db.Batch) error {
	return o.DB.ChangeEach(ctx, batch, func(_ *db.Tx, r *ticket.Record) error {
		r.Refresh()
		return nil
	})
}
