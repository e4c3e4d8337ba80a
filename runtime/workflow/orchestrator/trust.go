package orchestrator

import (
	"cmp"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/ticket"
)

// trust says how the request of this run is known.
func (one *investigation) trust(r *ticket.Record) ticket.Trust {
	evidence, sent := one.evidence, r.Stated()
	switch {
	case evidence.Edit != nil:
		return ticket.SetByPerson
	case states(sent):
		return ticket.Stated
	case evidence.Kept != nil:
		return cmp.Or(r.Handling.Trust, ticket.ReadOnce)
	case evidence.Ticket.Order != sent.Order && r.Handling.Trust == ticket.ReadOnce:
		return ticket.ReadOnce // the run was given the order that one reader chose
	}
	if len(evidence.Orders) == 1 {
		sent.Order = string(evidence.Orders[0].Order.ID) // there was nothing to choose
	}
	switch {
	case states(sent):
		return ticket.Stated
	case one.result.ReadTwice:
		return ticket.ReadTwice
	}
	return ticket.ReadOnce
}

// states reports whether a ticket's own fields give its order and its whole request.
func states(t ticket.Ticket) bool { return t.Request != nil && t.Order != "" && !agent.NeedsReading(t) }
