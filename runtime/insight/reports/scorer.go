package reports

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/suites"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

const (
	// lease is how long a run may go without a heartbeat before it counts as stopped, for example after a crash.
	lease = 30 * time.Second
	// pace is the lease given to Heartbeat. It is short, so that progress and a stop are noticed within a second.
	pace = 5 * time.Second
	// longestRun bounds a large suite on a slow model.
	longestRun = 12 * time.Hour
)

// Scorer runs every tenant's suites on the server's agent.
type Scorer struct {
	DB    *db.DB
	Agent agent.Agent
}

// Register makes the scorer's agent the release in use, and adds its worker. A run stops once ctx ends.
func (s Scorer) Register(ctx context.Context, workers *db.Workers) error {
	db.OnLongJob(workers, longestRun, func(running context.Context, job db.EvalJob) error {
		running, cancel := context.WithCancel(running)
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		return s.Score(running, job)
	})
	release, err := evals.ReleaseOf(s.Agent)
	if err != nil {
		return err
	}
	return s.DB.Global(ctx, func(tx *db.Tx) error {
		return suites.SetServing(tx, release)
	})
}

// Score runs a scorecard's suite and stores the report. A run that is stopped on the way stores none.
func (s Scorer) Score(ctx context.Context, job db.EvalJob) error {
	err := s.score(ctx, job)
	if err == nil {
		return nil
	}
	if errors.Is(err, db.ErrNotFound) || ctx.Err() != nil {
		err = nil // someone stopped it, or removed its suite
	}
	giveUp := func(tx *db.Tx) error { return suites.StopScorecard(tx, job.Scorecard) }
	return errors.Join(err, s.DB.As(context.WithoutCancel(ctx), job.Tenant, giveUp))
}

func (s Scorer) score(ctx context.Context, job db.EvalJob) error {
	cases, err := db.Get(ctx, s.DB, job.Tenant, func(tx *db.Tx) ([]evals.Case, error) {
		return s.begin(tx, job.Scorecard)
	})
	if err != nil {
		return err
	}
	var done atomic.Int64
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stopBeating := s.DB.Heartbeat(running, job.Tenant, pace, func(tx *db.Tx) error {
		err := renew(tx, job.Scorecard, done.Load())
		if errors.Is(err, db.ErrNotFound) {
			stop(err)
		}
		return err
	})
	report := evals.Run(running, charged(s.Agent, s.DB, job.Tenant), cases, func(evals.Outcome) { done.Add(1) })
	stopBeating()
	if running.Err() != nil {
		return context.Cause(running)
	}
	return s.DB.As(ctx, job.Tenant, func(tx *db.Tx) error {
		if err := renew(tx, job.Scorecard, done.Load()); err != nil {
			return err
		}
		if err := suites.FinishScorecard(tx, job.Scorecard, report); err != nil {
			return err
		}
		return tx.Audit(ticket.AuditEntry{
			Actor:  shop.TheRuntime,
			Event:  "eval.ran",
			Before: string(job.Scorecard),
			After:  report.Verdict(),
		})
	})
}

// begin loads a run's cases, and records what they are about to measure.
func (s Scorer) begin(tx *db.Tx, id db.ScorecardID) ([]evals.Case, error) {
	release, err := evals.ReleaseOf(s.Agent)
	if err != nil {
		return nil, err
	}
	if err := renew(tx, id, 0); err != nil {
		return nil, err
	}
	suite, err := suites.OfScorecard(tx, id)
	if err != nil {
		return nil, err
	}
	cases, err := load(tx, suite)
	if err != nil {
		return nil, err
	}
	var regressions []string
	for _, c := range cases {
		// Only the gate's own cases count as regressions: an uploaded case could have the same id.
		if suite == db.TheGate && c.Proves == evals.Regression {
			regressions = append(regressions, c.ID)
		}
	}
	return cases, suites.BeginScorecard(tx, id, len(cases), release, regressions)
}

// renew extends a run's lease. It finds none if the run was stopped or has lapsed.
func renew(tx *db.Tx, id db.ScorecardID, done int64) error {
	return suites.RenewScorecard(tx, id, done, tx.Now.Add(lease))
}
