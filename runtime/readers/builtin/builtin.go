// Package builtin is the Maker that needs no model. It reads a ticket by rule and with a small classifier,
// both made from domain/languages, and hands it to a person unless they agree. It imports only agent and the pure packages.
package builtin

import (
	"context"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/order"
)

// Maker reads tickets with no key and no network.
type Maker struct{}

// Name implements agent.Maker.
func (Maker) Name() string { return "builtin-v3" }

// Propose implements agent.Maker.
func (Maker) Propose(_ context.Context, tools agent.Tools, task agent.Task) (agent.Proposal, error) {
	t := task.Ticket
	if t.Order != "" && t.Request != nil && t.Request.MainReason() != "" {
		return tools.Draft(agent.Reading{Intent: agent.Refund, Order: order.ID(t.Order), Request: *t.Request, Language: glance(t)})
	}
	orders, err := tools.Orders()
	if err != nil {
		return agent.Proposal{}, err
	}
	reading := read(t, orders)
	if !reading.Actionable() {
		return agent.Proposal{Reading: reading}, nil
	}
	return tools.Draft(reading)
}
