package db

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"github.com/riverqueue/river"

	"github.com/refundry/refundry/db/batch"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

const (
	// shortJobTimeout is short, because River retries a killed process's job only after the job's timeout.
	shortJobTimeout = 30 * time.Second
	// dueJobTimeout is far above a full batch of calls that each run into their own timeout, so it cuts none off.
	// It does not delay a killed process's work, because the sweep inserts new jobs for that.
	dueJobTimeout = time.Hour
)

// Workers is what a process does with each kind of job.
type Workers struct {
	river *river.Workers
	log   *slog.Logger
}

// NewWorkers returns workers that know no job yet.
func NewWorkers(log *slog.Logger) *Workers { return &Workers{river: river.NewWorkers(), log: log} }

type worker[J river.JobArgs] struct {
	river.WorkerDefaults[J]
	timeout time.Duration
	work    func(context.Context, *river.Job[J]) error
}

func (w *worker[J]) Timeout(*river.Job[J]) time.Duration { return w.timeout }

func (w *worker[J]) Work(ctx context.Context, job *river.Job[J]) error { return w.work(ctx, job) }

// OnLongJob adds a worker that may run for as long as timeout.
func OnLongJob[J river.JobArgs](w *Workers, timeout time.Duration, work func(context.Context, J) error) {
	withArgs := func(ctx context.Context, job *river.Job[J]) error { return work(ctx, job.Args) }
	river.AddWorker(w.river, &worker[J]{timeout: timeout, work: withArgs})
}

type batchJob interface {
	river.JobArgs
	batch() Batch
}

// OnBatch adds a worker for tickets that calls no provider.
func OnBatch[J batchJob](w *Workers, work func(context.Context, Batch) error) {
	OnLongJob(w, shortJobTimeout, func(ctx context.Context, job J) error { return job.batch().isolate(ctx, work) })
}

// OnDueBatch adds a worker for tickets that may call a provider. The tickets must have a due time, so that the sweep
// finds them again. Small jobs are joined, because single API calls need that for their throughput.
func OnDueBatch[J batchJob](w *Workers, work func(context.Context, Batch) error) {
	keyOf := func(job J) providerKey { return providerKey{job.batch().Tenant, job.batch().Lane} }
	sizeOf := func(job J) int { return len(job.batch().Tickets) }
	addDueWorker(w, keyOf, sizeOf, func(ctx context.Context, jobs []J) error {
		joined := jobs[0].batch()
		if len(jobs) == 1 {
			return joined.isolate(ctx, work)
		}
		joined.Tickets = nil
		for _, job := range jobs {
			joined.Tickets = append(joined.Tickets, job.batch().Tickets...)
		}
		return work(ctx, joined)
	})
}

// OnDueConnector adds a worker for a connector's reads or deliveries.
// A connector's jobs are all the same, so one run serves all that are waiting.
func OnDueConnector[J interface {
	SyncJob | DeliverJob
	river.JobArgs
}](w *Workers, work func(context.Context, J) error) {
	keyOf := func(job J) providerKey { return providerKey(job) }
	addDueWorker(w, keyOf, nil, func(ctx context.Context, jobs []J) error { return work(ctx, jobs[0]) })
}

// providerKey names one tenant's connector. It has no slot for the work that belongs to no connector.
type providerKey struct {
	Tenant shop.TenantID
	Slot   shop.Slot
}

// addDueWorker adds a worker that limits the jobs of each key, and joins those that wait at the same time.
// Every job waits for the work that it is part of, and returns its error to River.
func addDueWorker[J river.JobArgs](
	w *Workers, keyOf func(J) providerKey, sizeOf func(J) int, work func(context.Context, []J) error,
) {
	limit := newJobLimit(jobsPerTenant())
	// More batches at once would only use more memory.
	group := &batch.Group[providerKey, J, struct{}]{Parallel: max(2, runtime.GOMAXPROCS(0)), Size: sizeOf}
	workJoined := func(ctx context.Context, jobs ...J) ([]struct{}, error) {
		ctx, cancel := context.WithTimeout(ctx, dueJobTimeout)
		defer cancel()
		return make([]struct{}, len(jobs)), work(ctx, jobs)
	}
	workOne := func(ctx context.Context, job *river.Job[J]) error {
		key := keyOf(job.Args)
		release, acquired := limit.acquire(key)
		if !acquired {
			return postpone(job.CreatedAt)
		}
		defer release()
		_, err := group.Do(ctx, key, job.Args, workJoined)
		if err != nil {
			// River logs a failed job only at the info level.
			w.log.Error("job failed", "kind", job.Kind, "for", key, "error", err)
		}
		return err
	}
	river.AddWorker(w.river, &worker[J]{timeout: dueJobTimeout, work: workOne})
}

// isolate works a batch and, if that fails, each of its tickets alone.
func (b Batch) isolate(ctx context.Context, work func(context.Context, Batch) error) error {
	err := batch.Safely(func() error { return work(ctx, b) })
	if err == nil || len(b.Tickets) <= 1 {
		return err
	}
	return EachAlone(b.Tickets, func(id ticket.ID) error {
		return work(ctx, Batch{Tenant: b.Tenant, Tickets: []ticket.ID{id}, Lane: b.Lane})
	})
}

// EachAlone works the tickets of a failed batch one by one, so that one bad ticket cannot stop the others.
// Its error names each ticket that failed.
func EachAlone(ids []ticket.ID, work func(ticket.ID) error) error {
	var errs []error
	for _, id := range ids {
		err := batch.Safely(func() error { return work(id) })
		if err != nil {
			errs = append(errs, fmt.Errorf("ticket %s: %w", id, err))
		}
	}
	return errors.Join(errs...)
}
