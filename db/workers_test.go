package db_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

func TestOneTenantsHangingProviderHoldsUpNoOtherTenant(t *testing.T) {
	t.Parallel()
	store, ctx := dbtest.Open(t), t.Context()
	dbtest.Must(t, store.Global(ctx, func(tx *db.Tx) error {
		return tx.Exec(`
			INSERT INTO tenants (id, name, mode) VALUES ('hanging', 'A', 'approval'), ('other', 'B', 'approval')`)
	}))
	release, done := make(chan struct{}), make(chan struct{}, 2)
	work := func(tenant shop.TenantID) error {
		if tenant == "hanging" {
			<-release
		} else {
			done <- struct{}{}
		}
		return nil
	}
	workers := db.NewWorkers(slog.New(slog.DiscardHandler))
	db.OnDueBatch[db.ExecuteJob](workers, func(_ context.Context, b db.Batch) error { return work(b.Tenant) })
	db.OnDueConnector(workers, func(_ context.Context, job db.SyncJob) error { return work(job.Tenant) })
	queue := func(tenant shop.TenantID, jobs int) {
		for i := range jobs {
			dbtest.Must(t, store.As(ctx, tenant, func(tx *db.Tx) error {
				if err := tx.Jobs.Enqueue(ticket.Execute, []ticket.ID{ticket.ID(fmt.Sprint("T-", i))}); err != nil {
					return err
				}
				return tx.Syncs.Prompt(shop.Store)
			}))
		}
	}
	queue("hanging", 80*runtime.GOMAXPROCS(0)) // more jobs than a queue has workers
	queue("other", 1)
	stop, err := store.StartWorkers(ctx, workers)
	dbtest.Must(t, err)
	for range cap(done) {
		select {
		case <-done:
		case <-time.After(time.Minute):
			t.Error("the other tenant's work waits for the hanging one's")
		}
	}
	close(release)
	dbtest.Must(t, stop(ctx))
}

func TestAHangingLaneHoldsUpNoOtherLaneOfItsTenant(t *testing.T) {
	t.Parallel()
	for _, hanging := range []shop.Slot{shop.Store, shop.Payments, shop.Helpdesk, shop.Mail, shop.Events} {
		t.Run(string(hanging), func(t *testing.T) {
			t.Parallel()
			store, ctx := openWithTenant(t), t.Context()
			lanes := append([]shop.Slot{""}, shop.Slots...)
			others := slices.DeleteFunc(lanes, func(s shop.Slot) bool { return s == hanging })
			release, done := make(chan struct{}), make(chan struct{}, len(others))
			workers := db.NewWorkers(slog.New(slog.DiscardHandler))
			db.OnDueBatch[db.ExecuteJob](workers, func(_ context.Context, b db.Batch) error {
				if b.Lane == hanging {
					<-release
				} else {
					done <- struct{}{}
				}
				return nil
			})
			queue := func(lane shop.Slot, tickets int) {
				dbtest.Must(t, store.As(ctx, "acme", func(tx *db.Tx) error {
					return tx.Jobs.EnqueueIn(lane, ticket.Execute, make([]ticket.ID, tickets))
				}))
			}
			queue(hanging, db.BatchSize*8*runtime.GOMAXPROCS(0))
			stop, err := store.StartWorkers(ctx, workers)
			dbtest.Must(t, err)
			for _, lane := range others {
				queue(lane, 1)
				select {
				case <-done:
				case <-time.After(time.Minute):
					t.Errorf("the lane %q waits for the hanging one", lane)
				}
			}
			close(release)
			dbtest.Must(t, stop(ctx))
		})
	}
}

// openWithTenant returns a database that has the tenant acme.
func openWithTenant(t *testing.T) *db.DB {
	store := dbtest.Open(t)
	dbtest.Must(t, store.Global(t.Context(), func(tx *db.Tx) error {
		return tx.Exec(`INSERT INTO tenants (id, name, mode) VALUES ('acme', 'A', 'approval')`)
	}))
	return store
}

// awaitJobs waits until n of River's jobs meet an SQL condition.
func awaitJobs(t *testing.T, store *db.DB, n int, condition string) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for {
		found, err := db.Column[int](store.Lookup(t.Context()), `SELECT 1 FROM river_job WHERE `+condition)
		dbtest.Must(t, err)
		if len(found) == n {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%d jobs have %s, want %d", len(found), condition, n)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// startExecuting queues a job for each ticket, and then starts a worker for them.
func startExecuting(t *testing.T, store *db.DB, tickets []ticket.ID, work func(context.Context, db.Batch) error) {
	for _, id := range tickets {
		dbtest.Must(t, store.As(t.Context(), "acme", func(tx *db.Tx) error {
			return tx.Jobs.Enqueue(ticket.Execute, []ticket.ID{id})
		}))
	}
	workers := db.NewWorkers(slog.New(slog.DiscardHandler))
	db.OnDueBatch[db.ExecuteJob](workers, work)
	stop, err := store.StartWorkers(t.Context(), workers)
	dbtest.Must(t, err)
	t.Cleanup(func() { dbtest.Must(t, stop(context.Background())) })
}

func TestRiverRecordsAndRetriesOnlyTheJobThatFailed(t *testing.T) {
	t.Parallel()
	store := openWithTenant(t)
	var repaired atomic.Bool
	tickets := []ticket.ID{"T-1", "T-2", "T-3", "T-bad", "T-5", "T-6"}
	startExecuting(t, store, tickets, func(_ context.Context, b db.Batch) error {
		time.Sleep(50 * time.Millisecond) // so that the later jobs are joined
		if slices.Contains(b.Tickets, "T-bad") && !repaired.Load() {
			return errors.New("no luck")
		}
		return nil
	})
	awaitJobs(t, store, 1, `errors[1] ->> 'error' = 'no luck' AND args -> 'tickets' ? 'T-bad'`)
	awaitJobs(t, store, 5, `state = 'completed' AND attempt = 1`)
	repaired.Store(true)
	awaitJobs(t, store, 6, `state = 'completed'`)
}

func TestJobsBehindAHangingProviderAreSnoozedAndThenEachDoneOnce(t *testing.T) {
	t.Parallel()
	store := openWithTenant(t)
	tickets := make([]ticket.ID, 4*runtime.GOMAXPROCS(0)+3)
	answer := make(chan struct{})
	var done atomic.Int64
	startExecuting(t, store, tickets, func(_ context.Context, b db.Batch) error {
		select {
		case <-answer:
		case <-t.Context().Done():
		}
		done.Add(int64(len(b.Tickets)))
		return nil
	})
	awaitJobs(t, store, 3, `metadata ? 'snoozes'`)
	awaitJobs(t, store, 0, `state = 'completed'`)
	close(answer)
	awaitJobs(t, store, len(tickets), `state = 'completed'`)
	if int(done.Load()) != len(tickets) {
		t.Errorf("%d tickets were worked, want %d", done.Load(), len(tickets))
	}
}
