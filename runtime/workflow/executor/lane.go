package executor

import (
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors/connections"
)

// A batch makes only the calls of its own lane, so that a tenant's calls to one connector never wait for its calls
// to another. A batch with no lane makes none: it starts what people do by hand, and hands the rest over.

// handOver reports whether a step is another lane's to take, and prompts that lane.
func (p *pass) handOver(r *ticket.Record, action *ticket.Action, i int) bool {
	to := p.needs(r, action, i)
	if to == nil || to.Slot == p.lane {
		return false
	}
	// With two actions that both stand still, two lanes would prompt each other for ever. The sweep prompts those.
	if p.lane != "" && r.OnlyRunning() == nil && !moved(r) {
		return true
	}
	if !slices.Contains(p.handed[to.Slot], r.Ticket.ID) {
		p.handed[to.Slot] = append(p.handed[to.Slot], r.Ticket.ID)
	}
	return true
}

// moved reports whether anything has happened to the ticket in this round.
func moved(r *ticket.Record) bool { return len(r.Changes.Audit) > 0 }

// needs is the connection that carries a step out or, for a step by hand, that rereads its order first. It may be nil.
func (p *pass) needs(r *ticket.Record, action *ticket.Action, i int) *connections.Connection {
	if step := action.StepAt(i); step.State != ticket.Ready {
		return p.sentTo(step)
	}
	if to := p.route(stepOf(r, action, i)); to != nil {
		return to
	}
	if action.Steps[i].Capability == gate.SendMessage || r.Order == nil {
		return nil
	}
	return p.connections.Reader(r.Order.Snapshot)
}

// sentTo is the connection that first got a step, or nil if the shop no longer has it.
func (p *pass) sentTo(step ticket.Step) *connections.Connection {
	for _, c := range p.connections {
		if c.Via == step.Via {
			return c
		}
	}
	return nil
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
