package db

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// jobsPerTenant is how many of a queue's workers one tenant may hold.
func jobsPerTenant() int { return 4 * runtime.GOMAXPROCS(0) }

// tenantsPerQueue is how many tenants' providers must hang at the same time to fill a queue.
const tenantsPerQueue = 16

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
		Queues:                      queues(),
		Workers:                     w.river,
		Logger:                      w.log,
		JobTimeout:                  shortJobTimeout,
		RescueStuckJobsAfter:        shortJobTimeout + 10*time.Second,
		FetchCooldown:               time.Millisecond,
		FetchPollInterval:           time.Second,
		CompletedJobRetentionPeriod: time.Minute,
		CancelledJobRetentionPeriod: time.Hour,
	})
	if err != nil {
		return nil, err
	}
	stop = func(ctx context.Context) error {
		defer listener.Close()
		return client.Stop(ctx)
	}
	return stop, client.Start(context.WithoutCancel(ctx))
}

func queues() map[string]river.QueueConfig {
	shared := river.QueueConfig{MaxWorkers: min(tenantsPerQueue*jobsPerTenant(), river.QueueNumWorkersMax)}
	// River skips a notification that closely follows another, so the queues that people wait on are also polled often.
	urgent := shared
	urgent.FetchPollInterval = 100 * time.Millisecond

	all := map[string]river.QueueConfig{
		string(ticket.Investigate): urgent,
		string(ticket.Execute):     urgent,
		string(ticket.Refresh):     {MaxWorkers: 2},
		string(ticket.Recheck):     {MaxWorkers: 1},
		EvalQueue:                  {MaxWorkers: 2},
		syncQueue:                  shared,
		deliverQueue:               shared,
	}
	for _, lane := range shop.Slots {
		all[queueOf(ticket.Execute, lane)] = shared
	}
	all[queueOf(ticket.Execute, shop.Payments)] = urgent
	return all
}

// refusePooler detects a connection pooler: it reports another process id than PostgreSQL does.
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
