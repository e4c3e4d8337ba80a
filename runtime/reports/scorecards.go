// Package reports keeps what leads measure. It imports db, evals and the pure packages.
package reports

import (
	"cmp"
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/evals"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/ticket"
)

// RunReleaseGate measures an agent, and keeps the scorecard.
func RunReleaseGate(ctx context.Context, store *db.DB, by ticket.Person, a agent.Agent) (id string, err error) {
	cases, err := evals.ReleaseGate()
	if err := cmp.Or(by.Must(gate.Lead), err); err != nil {
		return "", err
	}
	report := evals.Run(ctx, a, cases, func(evals.Outcome) {})
	return db.Get(ctx, store, by.Tenant, func(tx *db.Tx) (string, error) {
		id := ticket.NewID[string]("evl", tx.Now)
		return id, cmp.Or(tx.Exec(`INSERT INTO scorecards (id, report) VALUES ($1, $2)`, id, db.JSON(report)),
			tx.Audit(ticket.AuditEntry{Actor: by.ID, Event: "eval.ran", After: report.Verdict()}))
	})
}
