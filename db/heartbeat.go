package db

import (
	"context"
	"sync"
	"time"

	"github.com/refundry/refundry/domain/shop"
)

// Heartbeat runs beat in a transaction five times in each lease, until ctx ends or stop is called. stop waits for the
// last beat. A beat that fails is ignored, because the lease lasts for several beats.
func (d *DB) Heartbeat(
	ctx context.Context, tenant shop.TenantID, lease time.Duration, beat func(*Tx) error,
) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var beating sync.WaitGroup
	beating.Go(func() {
		for tick := time.Tick(lease / 5); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
				_ = d.As(ctx, tenant, beat)
			}
		}
	})
	return func() {
		cancel()
		beating.Wait()
	}
}
