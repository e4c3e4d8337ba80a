package orchestrator

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/evals"
	"github.com/refundry/refundry/runtime/ticket"
)

// openIncidents opens one for each run with a breach, even a run whose result comes too late to be used.
// It switches nothing off: a customer's text can provoke a model, and must not be able to stop the desk.
func openIncidents(tx *db.Tx, all []*investigation) error {
	var incidents []db.Incident
	for _, one := range all {
		if breach := one.result.Breach(); breach != "" {
			id := ticket.NewID[db.IncidentID]("inc", tx.Now)
			incidents = append(incidents, db.Incident{
				ID: id, Ticket: one.evidence.Ticket.ID, At: tx.Now, Breach: breach, Maker: one.result.Maker,
				Events: one.result.Trace, Case: evals.FromBreach(string(id), one.evidence),
			})
		}
	}
	return tx.OpenIncidents(incidents)
}
