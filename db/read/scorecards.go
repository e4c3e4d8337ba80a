package read

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/evals"
)

// Scorecard is a stored run of the release gate.
type Scorecard struct {
	ID     string       `json:"id"`
	Report evals.Report `json:"report"`
}

// ScorecardByID loads a scorecard or, with no id, the latest.
func ScorecardByID(tx *db.Tx, id string) (Scorecard, error) {
	return db.Document[Scorecard](tx, `SELECT to_json(s) FROM scorecards s WHERE $1 IN ('', id) ORDER BY id DESC LIMIT 1`, id)
}
