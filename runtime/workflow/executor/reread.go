package executor

import (
	"context"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors/connections"
)

const (
	rereadTimeout = 10 * time.Second
	// patience is how long a step waits for a system that is down before a person is given it.
	patience = 24 * time.Hour
)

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

// fresh reports whether the order was read from its source since the last round, or has none to read.
// If not, it is read next. The error is that of a read that failed.
func (p *pass) fresh(r *ticket.Record) (bool, error) {
	reader := p.connections.Reader(r.Order.Snapshot)
	if reader == nil {
		return true, nil
	}
	if read := p.read[r.OrderID]; read != nil {
		return read.err == nil, read.err
	}
	p.next.rereads[r.OrderID] = &reread{from: reader, order: r.Order.Snapshot}
	p.next.add(r.Ticket.ID, reader)
	return false, nil
}

// patient reports whether the action should go on waiting after a failure, which may be nil.
func patient(r *ticket.Record, action *ticket.Action, failure error) bool {
	return r.Now.Sub(failingSince(r, action)) <= patience && fault.CodeOf(failure) == fault.Internal
}

// failingSince notes a failure, and returns when the first came since the action last moved on or was paused.
func failingSince(r *ticket.Record, action *ticket.Action) time.Time {
	first := r.Memory.FailingSince
	if first.IsZero() || first.Before(action.Approval.DecidedAt) ||
		action.Any(func(_ ticket.StepArgs, s ticket.Step) bool { return s.FinishedAt.After(first) }) {
		r.Memory.FailingSince = r.Now
	}
	return r.Memory.FailingSince
}
