package reports

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/refund"
)

// The limits of a shop's suites. The command line has none.
const (
	MaxSuiteBytes = 32 << 20
	MaxCases      = 5000
	MaxSuites     = 20
)

// PutSuite stores a suite, in place of any with that name.
func (l Lead) PutSuite(ctx context.Context, name db.SuiteName, file io.Reader) error {
	cases, err := evals.Read(file)
	switch {
	case err != nil:
		return fault.Invalid.Errorf("%s was not stored: %v", name, err)
	case name == db.TheGate || len(name) > refund.MaxIDLength:
		return fault.Invalid.Errorf("A suite's file needs a name of at most %d characters.", refund.MaxIDLength)
	case len(cases) == 0 || len(cases) > MaxCases:
		return fault.Invalid.Errorf("%s has %d cases, and a suite needs from 1 to %d.", name, len(cases), MaxCases)
	}
	var source strings.Builder
	if err := evals.Write(&source, cases...); err != nil {
		return err
	}
	return l.change(ctx, "suite.stored", func(tx *db.Tx) (string, error) {
		if err := room(tx, MaxSuites, "suites", `SELECT count(*) FROM suites WHERE name <> $1`, string(name)); err != nil {
			return "", err
		}
		return string(name), tx.Exec(`
			INSERT INTO suites (name, at, total, source) VALUES ($1, $2, $3, $4)
			ON CONFLICT (tenant, name) DO UPDATE SET (at, total, source) = (excluded.at, excluded.total, excluded.source)`,
			name, tx.Now, len(cases), source.String())
	})
}

// room refuses one more of something, if the others that the query counts have reached the limit.
func room(tx *db.Tx, limit int, what, others, key string) error {
	n, err := db.First(db.Column[int](tx, others, key))
	if n >= limit {
		return fault.Conflict.Errorf("A shop keeps at most %d %s. Remove one first.", limit, what)
	}
	return err
}

// RemoveSuite removes a suite. Its scorecards stay.
func (l Lead) RemoveSuite(ctx context.Context, name db.SuiteName) error {
	return l.change(ctx, "suite.removed", func(tx *db.Tx) (string, error) {
		return db.First(db.Column[string](tx, `DELETE FROM suites WHERE name = $1 RETURNING name`, name))
	})
}

// load reads a suite. The shop's own cases get its SKILL.md of today, because changing that is one way to mend them.
func load(tx *db.Tx, suite db.SuiteName) ([]evals.Case, error) {
	var builtIn []evals.Case
	var source, skill string
	var errs [3]error
	if suite == db.TheGate {
		builtIn, errs[0] = evals.ReleaseGate()
		source, errs[1] = db.First(db.Column[string](tx, `SELECT coalesce(string_agg(eval_case::text, E'\n' ORDER BY at), '') FROM regressions`))
	} else {
		source, errs[1] = db.First(db.Column[string](tx, `SELECT source FROM suites WHERE name = $1`, suite))
	}
	skill, errs[2] = tx.Skill(tx.Tenant.Policy)
	own, err := evals.Read(strings.NewReader(source))
	evals.Guide(own, skill)
	return append(builtIn, own...), cmp.Or(cmp.Or(errs[:]...), err)
}
