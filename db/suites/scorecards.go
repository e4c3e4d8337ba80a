package suites

import (
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/shop"
)

// SetServing records the release that the server runs.
func SetServing(tx *db.Tx, release evals.Release) error {
	return tx.Exec(`
		INSERT INTO serving (release) VALUES ($1)
		ON CONFLICT (only_row) DO UPDATE SET release = excluded.release`, db.JSON(release))
}

// AddScorecard adds a run that may wait until a given time. It reports false if another run is under way.
func AddScorecard(tx *db.Tx, id db.ScorecardID, suite db.SuiteName, by shop.UserID, until time.Time) (bool, error) {
	added, err := db.Column[string](tx, `
		INSERT INTO scorecards (id, suite, started_by, started_at, alive_until) SELECT $1, $2, $3, $4, $5
		WHERE NOT EXISTS (SELECT FROM scorecards WHERE passed IS NULL AND alive_until > $4) RETURNING id`,
		id, suite, by, tx.Now, until)
	return len(added) > 0, err
}

// OfScorecard is the suite that a scorecard runs.
func OfScorecard(tx *db.Tx, id db.ScorecardID) (db.SuiteName, error) {
	return db.First(db.Column[db.SuiteName](tx, `SELECT suite FROM scorecards WHERE id = $1`, id))
}

// BeginScorecard records what a run measures: its cases, the release, and the policy in force.
func BeginScorecard(tx *db.Tx, id db.ScorecardID, total int, release evals.Release, regressions []string) error {
	return tx.Exec(`UPDATE scorecards SET total = $2, release = $3, policy = $4, regressions = $5 WHERE id = $1`,
		id, total, db.JSON(release), tx.Tenant.Policy, db.Texts(regressions))
}

// RenewScorecard notes progress and extends the lease. It returns db.ErrNotFound if the run was stopped or has lapsed.
func RenewScorecard(tx *db.Tx, id db.ScorecardID, done int64, until time.Time) error {
	_, err := db.First(db.Column[string](tx, `
		UPDATE scorecards SET done = $2, alive_until = $4
		WHERE id = $1 AND passed IS NULL AND alive_until > $3 RETURNING id`,
		id, done, tx.Now, until))
	return err
}

// FinishScorecard stores a run's report, with the outcomes of its cases in a column of their own.
func FinishScorecard(tx *db.Tx, id db.ScorecardID, report evals.Report) error {
	summary := report
	summary.Cases = nil
	return tx.Exec(`UPDATE scorecards SET passed = $2, report = $3, outcomes = $4 WHERE id = $1`,
		id, report.Passed(), db.JSON(summary), db.JSON(report.Cases))
}

// StopScorecard ends a run's lease, or returns db.ErrNotFound.
func StopScorecard(tx *db.Tx, id db.ScorecardID) error {
	_, err := db.First(db.Column[string](tx, `
		UPDATE scorecards SET alive_until = started_at WHERE id = $1 RETURNING id`, id))
	return err
}
