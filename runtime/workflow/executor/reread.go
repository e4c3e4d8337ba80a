package executor

import (
	"context"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors/connections"
)

const rereadTimeout = 10 * time.Second

// reread is one look at an order's source, just before something is sent.
type reread struct {
	from  *connections.Connection
	order order.Order
	err   error
}

func (r *reread) make(ctx context.Context, store *db.DB, tenant shop.TenantID) {
	ctx, cancel := context.WithTimeout(ctx, rereadTimeout)
	defer cancel()
	r.err = r.from.Reread(ctx, store, tenant, r.order)
}

// Fresh implements ticket.Dispatcher.
func (d *dispatcher) Fresh(r *ticket.Record) (bool, error) {
	reader := d.connections.Reader(r.Order.Snapshot)
	if reader == nil {
		return true, nil
	}
	if read := d.read[r.OrderID]; read != nil {
		return read.err == nil, read.err
	}
	d.next.rereads[r.OrderID] = &reread{from: reader, order: r.Order.Snapshot}
	d.next.add(r.Ticket.ID, reader)
	return false, nil
}
