package suites

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/ticket"
)

// CountOtherRegressions counts the regression cases that have another id.
func CountOtherRegressions(tx *db.Tx, id string) (int, error) {
	return db.First(db.Column[int](tx, `SELECT count(*) FROM regressions WHERE id <> $1`, id))
}

// AddRegression stores a case that was made from a ticket, unless it is there already.
func AddRegression(tx *db.Tx, c evals.Case, from ticket.ID, fromIncident bool) error {
	return tx.Exec(`
		INSERT INTO regressions (id, ticket_id, from_incident, at, eval_case) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT DO NOTHING`,
		c.ID, from, fromIncident, tx.Now, db.JSON(c))
}

// RegressionSource is all the regression cases, one to a line, the oldest first.
func RegressionSource(tx *db.Tx) (string, error) {
	return db.First(db.Column[string](tx, `
		SELECT coalesce(string_agg(eval_case::text, E'\n' ORDER BY at), '') FROM regressions`))
}

// RemoveRegression deletes a regression case, or returns db.ErrNotFound.
func RemoveRegression(tx *db.Tx, id string) error {
	_, err := db.First(db.Column[string](tx, `DELETE FROM regressions WHERE id = $1 RETURNING id`, id))
	return err
}

// RemoveCorrection deletes the case that was made from a correction of a ticket, if there is one.
func RemoveCorrection(tx *db.Tx, id ticket.ID) error {
	return tx.Exec(`DELETE FROM regressions WHERE ticket_id = $1 AND NOT from_incident`, id)
}

// LatestMakerEvidence is the evidence of a ticket's latest run that no person edited. It has one item or none.
func LatestMakerEvidence(tx *db.Tx, id ticket.ID) ([]agent.Evidence, error) {
	return db.Documents[agent.Evidence](tx, `
		SELECT evidence FROM runs WHERE ticket_id = $1 AND evidence->'edit' IS NULL ORDER BY at DESC LIMIT 1`, id)
}
