package connections

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/dbtest"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/connectors"
)

func TestARefreshTokenIsSpentOnceHoweverManyProcessesWantIt(t *testing.T) {
	store, ctx := dbtest.Open(t), t.Context()
	stored := db.Connector{Slot: shop.Store, Name: "shopify", Via: "shopify:1", Secrets: []byte("sealed")}
	dbtest.Must(t, store.Global(ctx, func(tx *db.Tx) error {
		return tx.Exec(`INSERT INTO tenants (id, name, mode) VALUES ('acme', 'Acme', 'approval')`)
	}))
	dbtest.Must(t, store.As(ctx, "acme", func(tx *db.Tx) error { return tx.Connectors.Put(stored) }))

	var renewals atomic.Int64
	renew := func(_ context.Context, old connectors.Grant) (connectors.Grant, error) {
		n := renewals.Add(1)
		if n > 1 && old.Refresh != fmt.Sprint("refresh", n-1) {
			t.Errorf("renewal %d used %q", n, old.Refresh)
		}
		return connectors.Grant{Access: fmt.Sprint("access", n), Refresh: fmt.Sprint("refresh", n)}, nil
	}
	for round, refused := range []string{"", "access1", "access2"} {
		var processes sync.WaitGroup
		for range 8 {
			processes.Go(func() {
				k := &keeper{store: store, tenant: "acme", of: stored}
				grant, err := k.Grant(ctx, func(g connectors.Grant) bool { return g.Access != refused }, renew)
				if err != nil || grant.Access != fmt.Sprint("access", round+1) {
					t.Errorf("round %d got %q (%v)", round, grant.Access, err)
				}
			})
		}
		processes.Wait()
	}
}
