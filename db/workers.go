package db

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"github.com/refundry/refundry/db/together"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

const (
	// jobTimeout is short, since River gives a dead process's job to another only once that has passed.
	jobTimeout = 30 * time.Second
	// promptTimeout bounds the work that a job has left behind it.
	promptTimeout = 10 * time.Minute
)

// Workers is what a process does with each kind of job.
type Workers struct {
	river    *river.Workers
	log      *slog.Logger
	lines    []interface{ Wait() }
	stopping atomic.Bool
}

// NewWorkers returns workers that know no job yet.
func NewWorkers(log *slog.Logger) *Workers { return &Workers{river: river.NewWorkers(), log: log} }

type batchJob interface {
	river.JobArgs
	batch() Batch
}

// OnLongJob adds a worker that may run for as long as timeout.
func OnLongJob[J river.JobArgs](w *Workers, timeout time.Duration, work func(context.Context, J) error) {
	river.AddWorker(w.river, &worker[J]{timeout: timeout, work: work})
}

type worker[J river.JobArgs] struct {
	river.WorkerDefaults[J]
	timeout time.Duration
	work    func(context.Context, J) error
}

func (w *worker[J]) Timeout(*river.Job[J]) time.Duration { return w.timeout }

func (w *worker[J]) Work(ctx context.Context, job *river.Job[J]) error { return w.work(ctx, job.Args) }

// OnBatch adds a worker that calls nothing outside. No due time backs its job, so River retries one that fails.
func OnBatch[J batchJob](w *Workers, work func(context.Context, Batch) error) {
	OnLongJob(w, jobTimeout, func(ctx context.Context, job J) error { return job.batch().isolate(ctx, work) })
}

// OnDueBatch adds a worker for tickets that are due, so that the sweep repeats whatever fails or is forgotten.
// Each lane of each tenant has a line, and the small jobs that wait in it together are done as one batch.
func OnDueBatch[J batchJob](w *Workers, work func(context.Context, Batch) error) {
	type line struct {
		Tenant shop.TenantID
		Lane   shop.Slot
	}
	lineOf := func(job J) line { return line{job.batch().Tenant, job.batch().Lane} }
	group := &together.Group[line, J, struct{}]{Size: func(job J) int { return len(job.batch().Tickets) }}
	apart(w, group, lineOf, func(ctx context.Context, jobs ...J) error {
		all := jobs[0].batch()
		all.Tickets = nil
		for _, job := range jobs {
			all.Tickets = append(all.Tickets, job.batch().Tickets...)
		}
		return all.isolate(ctx, work)
	})
}

// OnDueConnector is OnDueBatch for a connector's work. Its jobs that wait together are one and the same.
func OnDueConnector[J interface {
	SyncJob | DeliverJob
	river.JobArgs
}](w *Workers, work func(context.Context, J) error) {
	keyOf := func(job J) J { return job }
	once := func(ctx context.Context, jobs ...J) error { return work(ctx, jobs[0]) }
	apart(w, &together.Group[J, J, struct{}]{}, keyOf, once)
}

// apart gives each key a queue of its own. If a key's work stalls, its jobs stop waiting for it, so that
// one tenant's hanging provider cannot hold the workers that all tenants share.
func apart[K comparable, J river.JobArgs](
	w *Workers, group *together.Group[K, J, struct{}], key func(J) K, work func(context.Context, ...J) error,
) {
	// More at once than this would only hold more memory.
	group.Extra = max(1, runtime.GOMAXPROCS(0)-1)
	w.lines = append(w.lines, group)
	logged := func(ctx context.Context, jobs ...J) ([]struct{}, error) {
		ctx, cancel := context.WithTimeout(ctx, promptTimeout)
		defer cancel()
		if !w.stopping.Load() {
			if err := together.Safely(func() error { return work(ctx, jobs...) }); err != nil {
				w.log.Error("job failed", "kind", jobs[0].Kind(), "for", key(jobs[0]), "error", err)
			}
		}
		return make([]struct{}, len(jobs)), nil
	}
	OnLongJob(w, jobTimeout, func(ctx context.Context, job J) error {
		group.Prompt(ctx, key(job), job, logged)
		return nil
	})
}

// isolate tries each ticket of a batch that failed alone, so that one cannot hold the others up.
func (b Batch) isolate(ctx context.Context, work func(context.Context, Batch) error) error {
	err := together.Safely(func() error { return work(ctx, b) })
	if err == nil || len(b.Tickets) <= 1 {
		return err
	}
	var errs []error
	for one := range slices.Chunk(b.Tickets, 1) {
		errs = append(errs, Batch{Tenant: b.Tenant, Tickets: one, Lane: b.Lane}.isolate(ctx, work))
	}
	return errors.Join(errs...)
}

// drain waits for the work that jobs have left behind them. What has not begun is left to the sweep.
func (w *Workers) drain(ctx context.Context) error {
	w.stopping.Store(true)
	drained := make(chan struct{})
	go func() {
		for _, line := range w.lines {
			line.Wait()
		}
		close(drained)
	}()
	select {
	case <-drained:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// StartWorkers starts working jobs. stop lets those under way finish, for as long as its context allows.
func (d *DB) StartWorkers(ctx context.Context, w *Workers) (stop func(context.Context) error, err error) {
	listener, err := pgxpool.New(ctx, d.url)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			listener.Close()
		}
	}()
	if err := refusePooler(ctx, listener); err != nil {
		return nil, err
	}
	client, err := river.NewClient(riverdatabasesql.NewWithPgxListener(d.pool.DB, listener), &river.Config{
		Queues:  queues(),
		Workers: w.river, Logger: w.log, JobTimeout: jobTimeout, RescueStuckJobsAfter: jobTimeout + 10*time.Second,
		FetchCooldown: time.Millisecond, FetchPollInterval: time.Second, CompletedJobRetentionPeriod: time.Minute,
	})
	if err != nil {
		return nil, err
	}
	stop = func(ctx context.Context) error {
		defer listener.Close()
		stopErr := client.Stop(ctx)
		return errors.Join(stopErr, w.drain(ctx))
	}
	return stop, client.Start(context.WithoutCancel(ctx))
}

func queues() map[string]river.QueueConfig {
	// A notification is left out if another has just gone, so the queues that people wait on are also polled often.
	busy := river.QueueConfig{MaxWorkers: 4 * runtime.GOMAXPROCS(0), FetchPollInterval: 100 * time.Millisecond}
	all := map[string]river.QueueConfig{
		string(ticket.Investigate): busy, string(ticket.Execute): busy,
		string(ticket.Refresh): {MaxWorkers: 2}, string(ticket.Recheck): {MaxWorkers: 1},
		EvalQueue: {MaxWorkers: 2}, syncQueue: {MaxWorkers: 8}, deliverQueue: {MaxWorkers: 8},
	}
	for _, lane := range shop.Slots {
		all[queueOf(ticket.Execute, lane)] = river.QueueConfig{MaxWorkers: busy.MaxWorkers}
	}
	// A refund paid by hand takes this lane too.
	all[queueOf(ticket.Execute, shop.Payments)] = busy
	return all
}

// refusePooler notices a pooler by the process id that it makes up for the connection.
// Behind one, LISTEN is lost, and the role that row security relies on may be too.
func refusePooler(ctx context.Context, pool *pgxpool.Pool) error {
	return pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		var pid uint32
		if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()").Scan(&pid); err != nil {
			return err
		}
		if pid != conn.Conn().PgConn().PID() {
			return errors.New("DATABASE_URL leads to a connection pooler such as PgBouncer; " +
				"point it at PostgreSQL itself")
		}
		return nil
	})
}
