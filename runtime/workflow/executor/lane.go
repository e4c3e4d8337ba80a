package executor

import (
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors/connections"
)

// HandOver implements ticket.Dispatcher. A batch makes only the calls of its own lane, so that a tenant's calls to one
// connector never wait for its calls to another. A batch with no lane makes none: it starts what people do by hand,
// and hands the rest over.
func (d *dispatcher) HandOver(r *ticket.Record, action *ticket.Action, n int) bool {
	to := d.needs(r, action, n)
	if to == nil || to.Slot == d.lane {
		return false
	}
	// With two actions that both stand still, two lanes would prompt each other for ever. The sweep prompts those.
	unchanged := len(r.Effects.Audit) == 0
	if d.lane != "" && r.OnlyRunning() == nil && unchanged {
		return true
	}
	if !slices.Contains(d.handed[to.Slot], r.Ticket.ID) {
		d.handed[to.Slot] = append(d.handed[to.Slot], r.Ticket.ID)
	}
	return true
}

// needs is the connection that carries a step out or, for a step by hand, that rereads its order first. It may be nil.
func (d *dispatcher) needs(r *ticket.Record, action *ticket.Action, n int) *connections.Connection {
	if step := action.StepAt(n); step.State != ticket.Ready {
		return d.connection(step.Via)
	}
	if to := d.connectionFor(stepOf(r, action, n)); to != nil {
		return to
	}
	if action.Steps[n].Capability == gate.SendMessage || r.Order == nil {
		return nil
	}
	return d.connections.Reader(r.Order.Snapshot)
}

// handovers are the tickets that a round passes on, by their next lane.
type handovers map[shop.Slot][]ticket.ID

func (h handovers) enqueue(tx *db.Tx) error {
	for lane, tickets := range h {
		if err := tx.Jobs.EnqueueIn(lane, ticket.Execute, tickets); err != nil {
			return err
		}
	}
	return nil
}
