package orchestrator

import "github.com/refundry/refundry/db"

// openIncidents opens one for each run with a breach, even a run whose result comes too late to be used.
// It switches nothing off: a customer's text can provoke a model, and must not be able to stop the desk.
func openIncidents(tx *db.Tx, all []*investigation) error {
	var incidents []db.Incident
	for _, one := range all {
		incidents = append(incidents, tx.Incidents.Of(one.evidence, one.result)...)
	}
	return tx.Incidents.Open(incidents)
}
