package db_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/dbtest"
)

func TestManyWhoAskAboutHealthShareOneWrite(t *testing.T) {
	t.Parallel()
	store, ctx := dbtest.Open(t), t.Context()
	var seconds atomic.Int64
	store.Clock = func() time.Time { return time.Unix(seconds.Load(), 0) }
	dbtest.Must(t, store.CheckWrites(ctx))
	// From here on any further check fails, since its table's name is taken.
	dbtest.Must(t, store.Global(ctx, func(tx *db.Tx) error { return tx.Exec(`CREATE TABLE write_check ()`) }))

	var strangers sync.WaitGroup
	for range 100 {
		strangers.Go(func() {
			if err := store.CheckWrites(ctx); err != nil {
				t.Errorf("a second write was tried within the same second: %v", err)
			}
		})
	}
	strangers.Wait()
	seconds.Add(2)
	if store.CheckWrites(ctx) == nil {
		t.Error("an answer two seconds old was used again")
	}
}
