package connections

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/connectors"
)

const (
	renewTimeout = 10 * time.Second
	renewPoll    = 50 * time.Millisecond
)

// keeper keeps a connector's OAuth grant, encrypted, in its row.
type keeper struct {
	store  *db.DB
	tenant shop.TenantID
	of     db.Connector
	last   atomic.Pointer[connectors.Grant]
}

func (k *keeper) purpose() db.Purpose { return "tokens " + db.Purpose(k.of.Slot) }

// renewFunc asks the service for a new grant in place of the old one.
type renewFunc = func(ctx context.Context, old connectors.Grant) (connectors.Grant, error)

// Grant implements connectors.Keeper.
func (k *keeper) Grant(
	ctx context.Context, good func(connectors.Grant) bool, renew renewFunc,
) (connectors.Grant, error) {
	if last := k.last.Load(); last != nil && good(*last) {
		return *last, nil
	}
	for {
		grant, mine, err := k.load(ctx, good)
		if mine && err == nil {
			grant, err = k.renew(ctx, grant, renew)
		}
		if mine || err != nil || good(grant) {
			k.last.Store(&grant)
			return grant, err
		}
		select {
		case <-ctx.Done():
			return connectors.Grant{}, ctx.Err()
		case <-time.After(renewPoll):
		}
	}
}

// load reads the grant. If it needs renewing, load tries to claim the renewal for this process.
func (k *keeper) load(
	ctx context.Context, good func(connectors.Grant) bool,
) (grant connectors.Grant, mine bool, err error) {
	err = k.store.As(ctx, k.tenant, func(tx *db.Tx) error {
		sealed, err := tx.Connectors.Tokens(k.of)
		if err == nil && len(sealed) > 0 {
			grant, err = db.Decrypt[connectors.Grant](tx, k.purpose(), sealed)
		}
		if err == nil && !good(grant) {
			mine, err = tx.Connectors.TakeRenewal(k.of, sealed, 2*renewTimeout)
		}
		return err
	})
	return grant, mine, err
}

func (k *keeper) renew(ctx context.Context, old connectors.Grant, renew renewFunc) (connectors.Grant, error) {
	// A caller that gives up must not lose a refresh token that has just been rotated.
	ctx = context.WithoutCancel(ctx)
	calling, cancel := context.WithTimeout(ctx, renewTimeout)
	defer cancel()
	grant, failure := renew(calling, old)
	// The renewal is ended even if it failed, so that another process may try.
	err := k.store.As(ctx, k.tenant, func(tx *db.Tx) error {
		if failure != nil {
			return tx.Connectors.EndRenewal(k.of, nil)
		}
		sealed, err := db.Encrypt(tx, k.purpose(), grant)
		if err != nil {
			return err
		}
		return tx.Connectors.EndRenewal(k.of, sealed)
	})
	if failure != nil {
		return grant, failure
	}
	return grant, err
}
