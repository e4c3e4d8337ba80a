package executor

import (
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/runtime/connectors/connections"
	"github.com/refundry/refundry/runtime/connectors/effect"
)

// start gives a step of which nothing has been sent to its connector or, with none, to a person.
func (p *pass) start(r *ticket.Record, action *ticket.Action, i int) {
	args, step := action.Steps[i], &action.Progress[i]
	to := p.route(stepOf(r, action, i))
	var unread error // why the order could not be reread
	if args.Money() || args.Capability == gate.CancelLines {
		var fresh bool
		fresh, unread = p.fresh(r)
		if !fresh && unread == nil {
			return
		}
	}
	delayed := step.Delayed()
	tired := (delayed || unread != nil) && !patient(r, action, unread)
	if unread != nil && !tired {
		step.RetryAt, step.Problem = r.Now.Add(outageRecheck), words.Plain(db.Problem(unread))
		return
	}
	step.State = ticket.Task
	step.Via = ticket.ByHand
	step.StartedAt = r.Now
	step.RetryAt = time.Time{}
	switch {
	case args.Capability == gate.CancelLines && r.Order.Cancelled(r.Ticket.ID, args.Lines):
		step.State = ticket.Succeeded
		step.Problem = words.Plain("")
		step.FinishedAt = r.Now
	case unread != nil:
		step.Problem = words.Plain("Nothing was sent, since the order could not be read: " + db.Problem(unread))
	case delayed && tired:
		step.Problem = words.Plain("Nothing was sent in a day of trying: " + step.Problem.String())
	case args.Money() && r.Hold(action, i).Holds():
		// The action has begun, so nothing may void it. Finance decides instead.
		step.Problem = words.Plain("This was held back, and nothing was sent.")
	case args.Money() && (delayed || !action.Steps[0].Money()) && r.Order.MovedSince(action):
		step.Problem = words.Plain("The order changed after this was approved, so nothing was sent. Check it before you pay.")
	case to != nil && args.Capability == gate.SendMessage && r.MayHaveBeenSent(action):
		step.Problem = words.Plain("This may have been sent after the backup that was restored, so check before you send it.")
	case to != nil:
		step.Via = to.Via
		step.Route = routeOf(args, to)
		p.attempt(r, action, i, to, true)
	default:
		step.Problem = words.Plain("")
	}
	if args.Capability == gate.CancelLines && action.Kind.Money() {
		// This step takes the place of support's own, if that is still open.
		r.Drop(shop.TheRuntime, func(a *ticket.Action) bool { return a.Kind == ticket.StopGoods })
	}
	if !delayed || step.State != ticket.Attempted {
		r.Audit(shop.TheRuntime, "step.started", action, string(args.Capability)+" "+string(step.State))
	}
}

// routeOf is where a connector pays a step, if that is a refund.
func routeOf(args ticket.StepArgs, to *connections.Connection) order.Route {
	switch {
	case args.Capability != gate.IssueRefund:
		return ""
	case to.Slot == shop.Store:
		return order.RouteShop
	}
	return order.RouteProvider
}

// route is the one connection that may carry a step out, or nil. An order that came from a store is
// refunded there or by a person, never at its gateway: the store would not hear of that.
func (p *pass) route(step effect.Step) *connections.Connection {
	for _, c := range p.connections {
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
		return step.Order.Source.Via == c.Via && (step.Money() || step.Capability == gate.CancelLines)
	case shop.Payments:
		return step.Money()
	case shop.Helpdesk:
		return step.Ticket.Origin == c.Via && step.Capability == gate.SendMessage
	}
	return false
}

// retry asks again under the same key, which means something only at the destination that first got it.
func (p *pass) retry(r *ticket.Record, action *ticket.Action, i int) {
	step := &action.Progress[i]
	if to := p.sentTo(*step); to != nil {
		p.attempt(r, action, i, to, false)
		return
	}
	toPerson(step, "The connector was changed after this was sent. Look it up in the old system.")
	if action.Steps[i].Money() {
		step.State = ticket.Unknown
	}
	r.Audit(shop.TheRuntime, "step.unknown", action, string(step.State))
}

func (p *pass) attempt(r *ticket.Record, action *ticket.Action, i int, to *connections.Connection, first bool) {
	step := &action.Progress[i]
	c := &call{to: to, step: stepOf(r, action, i), n: i, first: first, age: r.Now.Sub(step.StartedAt)}
	if step.State != ticket.Accepted {
		c.onlyLook = !first && action.Steps[i].Money() && r.Hold(action, i).Holds()
		step.State = ticket.Attempted
	}
	step.Attempts, step.RetryAt = step.Attempts+1, r.Now.Add(ticket.Lease)
	p.next.add(r.Ticket.ID, to)
	c.attempt = step.Attempts
	p.next.calls = append(p.next.calls, c)
}

func stepOf(r *ticket.Record, action *ticket.Action, i int) effect.Step {
	step := effect.Step{
		StepArgs:  action.Steps[i],
		Action:    action.Args,
		Personal:  action.Personal,
		Ticket:    r.Ticket,
		Shop:      r.Tenant.Name,
		Reference: action.StepAt(i).Reference,
	}
	step.Key = r.Key(action, i)
	if r.Order != nil {
		step.Order = r.Order.Snapshot
	}
	return step
}
