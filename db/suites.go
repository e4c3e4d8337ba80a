package db

import (
	"regexp"
	"slices"
	"strings"
)

// SuiteStore keeps the suites that leads uploaded.
type SuiteStore struct{ tx *Tx }

// Erase removes each case that names a mail address from the suites that leads uploaded.
func (s SuiteStore) Erase(email string) error {
	names, err := Column[SuiteName](s.tx,
		`SELECT name FROM suites WHERE strpos(lower(source), $1) > 0 FOR UPDATE`, email)
	if err != nil {
		return err
	}
	whole := regexp.MustCompile(`(?i)(\\[nrt]|\\u00\w\w|[^\w.+-])` + regexp.QuoteMeta(email) + `\.?[^\w.-]`)
	for _, name := range names {
		source, err := First(Column[string](s.tx, `SELECT source FROM suites WHERE name = $1`, name))
		if err != nil {
			return err
		}
		kept := slices.DeleteFunc(slices.Collect(strings.Lines(source)), whole.MatchString)
		err = s.tx.Exec(`UPDATE suites SET (at, total, source) = ($2, $3, $4) WHERE name = $1 AND total <> $3`,
			name, s.tx.Now, len(kept), strings.Join(kept, ""))
		if err != nil {
			return err
		}
	}
	if err := s.tx.Exec(`DELETE FROM suites WHERE total = 0`); err != nil {
		return err
	}
	// Nothing says whose cases a suite had before it changed, so its earlier scorecards keep only their figures.
	return s.tx.Exec(`
		UPDATE scorecards c SET outcomes = '[]' WHERE suite <> $1 AND outcomes IS NOT NULL
			AND NOT EXISTS (SELECT FROM suites WHERE name = c.suite AND at <= c.started_at)`, TheGate)
}
