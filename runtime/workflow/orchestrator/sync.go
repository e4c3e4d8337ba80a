package orchestrator

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/connectors/connections"
)

// Sync does what is due for one connector: its reads or, for outgoing mail, finance's digest.
func (o Orchestrator) Sync(ctx context.Context, job db.SyncJob) error {
	set, err := db.Get(ctx, o.DB, job.Tenant, connections.Load)
	switch c := set.In(job.Slot); {
	case c == nil:
		return err
	case job.Slot == shop.Mail:
		return o.DB.As(ctx, job.Tenant, func(tx *db.Tx) error { return digest(tx, c.Connector) })
	default:
		return c.Sync(ctx, o.DB, job.Tenant)
	}
}
