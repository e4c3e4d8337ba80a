package db_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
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
		return tx.Exec(`INSERT INTO tenants (id, name, mode) VALUES ('hanging', 'A', 'approval'), ('other', 'B', 'approval')`)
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
				return errors.Join(tx.Jobs.Enqueue(ticket.Execute, []ticket.ID{ticket.ID(fmt.Sprint("T-", i))}), tx.Syncs.Prompt(shop.Store))
			}))
		}
	}
	queue("hanging", 8*runtime.GOMAXPROCS(0))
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
			store, ctx := dbtest.Open(t), t.Context()
			dbtest.Must(t, store.Global(ctx, func(tx *db.Tx) error {
				return tx.Exec(`INSERT INTO tenants (id, name, mode) VALUES ('acme', 'A', 'approval')`)
			}))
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
