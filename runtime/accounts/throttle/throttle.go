// Package throttle limits what strangers may try. Its counts are in the database, so that all processes share them.
package throttle

import (
	"context"
	"net/netip"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/users"
	"github.com/refundry/refundry/domain/fault"
)

// Allowance is a rate limit for one key.
type Allowance struct {
	key   string
	burst int
	every time.Duration
}

// Allow gives a key burst tries at once, and then one more in each period of every.
func Allow(key string, burst int, every time.Duration) Allowance { return Allowance{key, burst, every} }

// Network is the part of a network address that one sender is known by.
func Network(address string) string {
	if ip, err := netip.ParseAddr(address); err == nil && ip.Unmap().Is6() {
		return netip.PrefixFrom(ip.WithZone(""), 64).Masked().String() // one host commonly has a whole /64
	}
	return address
}

// ErrTooMany refuses a try that an allowance does not cover.
var ErrTooMany = fault.TooMany.Errorf("Too many tries. Wait a while, then try again.")

// Charge takes one try from each allowance, or from none.
// It comes before the try, so that tries made at once all count.
func Charge(ctx context.Context, store *db.DB, allowances ...Allowance) error {
	return store.Global(ctx, func(tx *db.Tx) error { return Take(tx, allowances...) })
}

// Take is Charge inside a transaction. After ErrTooMany, the allowances before the spent one stay charged.
func Take(tx *db.Tx, allowances ...Allowance) error {
	for _, one := range allowances {
		taken, err := users.TakeTry(tx, one.key, one.burst, one.every)
		if err != nil {
			return err
		}
		if !taken {
			return ErrTooMany
		}
	}
	return users.PruneThrottles(tx)
}

// GiveBack undoes Charge after a right answer, so that many people behind one network address can all get in.
func GiveBack(tx *db.Tx, allowances ...Allowance) error {
	for _, one := range allowances {
		if err := users.GiveBackTry(tx, one.key, one.every); err != nil {
			return err
		}
	}
	return nil
}

// paced is the least time that an answer takes, so that timing does not reveal whether a record exists.
const paced = 300 * time.Millisecond

// Pace starts a timer, and returns a function that waits until it ends.
func Pace(ctx context.Context) (wait func()) {
	due := time.After(paced)
	return func() {
		select {
		case <-due:
		case <-ctx.Done():
		}
	}
}
