package executor

import (
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/connectors/connections"
	"github.com/refundry/refundry/runtime/connectors/effect"
)

// Route implements ticket.Dispatcher.
func (d *dispatcher) Route(r *ticket.Record, action *ticket.Action, n int) (ticket.Destination, bool) {
	to := d.connectionFor(stepOf(r, action, n))
	switch {
	case to == nil:
		return ticket.Destination{}, false
	case to.Slot == shop.Store:
		return ticket.Destination{Via: to.Via, Route: order.RouteShop}, true
	}
	return ticket.Destination{Via: to.Via, Route: order.RouteProvider}, true
}

// connectionFor is the one connection that may carry a step out, or nil. An order that came from a store is
// refunded there or by a person, never at its gateway: the store would not hear of that.
func (d *dispatcher) connectionFor(step effect.Step) *connections.Connection {
	for _, c := range d.connections {
		doer, does := c.Opened.(effect.Doer)
		switch {
		case c.Slot == shop.Payments && step.Order.Source.Via != "":
		case does && doer.Does(step), c.Broken != nil && mayDo(c, step):
			return c
		}
	}
	return nil
}

// mayDo reports whether a step may be that of a connector that cannot be opened. It then waits for the repair.
func mayDo(c *connections.Connection, step effect.Step) bool {
	switch c.Slot {
	case shop.Store:
		return step.Order.Source.Via == c.Via && (step.Pays() || step.Capability == gate.CancelLines)
	case shop.Payments:
		return step.Capability == gate.IssueRefund || step.Capability == gate.VoidPayment
	case shop.Remedies:
		return step.Capability == gate.IssueCredit || step.Capability == gate.SendGoods
	case shop.Carrier:
		return step.BuysLabel()
	case shop.Helpdesk:
		return step.Ticket.Origin == c.Via && step.Capability == gate.SendMessage
	}
	return false
}

// Has implements ticket.Dispatcher.
func (d *dispatcher) Has(via ticket.Via) bool { return d.connection(via) != nil }

// connection is nil if the shop no longer has that connector.
func (d *dispatcher) connection(via ticket.Via) *connections.Connection {
	for _, c := range d.connections {
		if c.Via == via {
			return c
		}
	}
	return nil
}

func stepOf(r *ticket.Record, action *ticket.Action, n int) effect.Step {
	step := effect.Step{
		StepArgs:  action.Steps[n],
		Action:    action.Args,
		Personal:  action.Personal,
		Ticket:    r.Ticket,
		Shop:      r.Tenant.Name,
		Reference: action.StepAt(n).Reference,
	}
	step.Key = r.Key(action, n)
	if r.Order != nil {
		step.Order = r.Order.Snapshot
	}
	return step
}
