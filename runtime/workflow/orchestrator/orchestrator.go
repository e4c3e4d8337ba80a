// Package orchestrator does the background work: it runs the agent, refreshes tickets, reads connectors and sweeps.
// It shares only rows and jobs with desk and executor, and never imports them.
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
func (o Orchestrator) Register(workers *db.Workers, models *ModelQueue) {
	db.OnDueBatch[db.InvestigateJob](workers, models.Investigate)
	db.OnBatch[db.RefreshJob](workers, o.Refresh)
	db.OnDueConnector(workers, o.Sync)
}

// Refresh reruns the tickets whose order has changed under them.
func (o Orchestrator) Refresh(ctx context.Context, batch db.Batch) error {
	return o.DB.ChangeEach(ctx, batch, func(_ *db.Tx, r *ticket.Record) error {
		return r.Apply(ticket.NewsCame{})
	})
}
