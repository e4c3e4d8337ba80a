package desk

import (
	"context"
	"strings"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Task names one step of one action.
type Task struct {
	Ticket ticket.ID
	Action ticket.ActionID
	Step   int
	// Revision is the ticket's, as its reader saw it. With none, any will do.
	Revision int
	// Route is where the person paid, for a task that they record as paid.
	Route order.Route
}

// doing is a step that a person is working on.
type doing struct {
	changing
	action *ticket.Action
	n      int
	args   ticket.StepArgs
	step   *ticket.Step
}

// do applies a change to a step, if the person has the role that does it.
func (d Desk) do(ctx context.Context, task Task, event shop.AuditEvent, apply func(doing) error) error {
	return d.change(ctx, Ref{ID: task.Ticket, Revision: task.Revision}, Workers, func(c changing) error {
		action := c.Action(task.Action)
		if action == nil || task.Step < 0 || task.Step >= len(action.Progress) {
			return fault.Conflict.Errorf("There is no such task on this ticket.")
		}
		t := doing{c, action, task.Step, action.Steps[task.Step], &action.Progress[task.Step]}
		if err := d.By.Must(t.args.Doer()); err != nil {
			return err
		}
		before := t.standing()
		// Whatever happens to a payment takes it off its list, so that no later download of that list holds it.
		if t.step.ClaimedBy != "" {
			if err := c.tx.Payments.TakeOffList(action.ID, t.n); err != nil {
				return err
			}
		}
		if err := apply(t); err != nil {
			return err
		}
		c.AuditChange(d.By.ID, event, action, before, t.standing())
		return nil
	})
}

// standing says where the step stands, for the audit record.
func (t doing) standing() string {
	text := string(t.args.Capability) + " " + string(t.step.State)
	if t.args.Money() {
		text += ", " + t.args.Currency.Format(t.args.Amount)
	}
	if t.step.State == ticket.Succeeded && t.step.Route != "" {
		text += ", route " + string(t.step.Route)
	}
	if t.step.WithPerson() && t.step.ClaimedBy != "" {
		text += ", claimed by " + string(t.step.ClaimedBy)
	}
	return text
}

// open refuses a step that does not wait for a person, or that someone else has claimed.
func (t doing) open(by shop.UserID) error {
	switch {
	case !t.step.WithPerson():
		return fault.Conflict.Errorf("This task is not open any more.")
	case t.step.ClaimedBy != "" && t.step.ClaimedBy != by:
		return fault.Conflict.Errorf("Someone else has claimed this payment.")
	}
	return nil
}

// Claim gives one person a payment to make by hand. refunded is the order's refunded total as
// they see it in the shop's own system just now; if that is not ours, the shop knows something that we do not.
func (d Desk) Claim(ctx context.Context, task Task, refunded string) error {
	return d.do(ctx, task, "task.claimed", func(t doing) error { return t.claim(d.By.ID, refunded) })
}

func (t doing) claim(by shop.UserID, refunded string) error {
	if err := t.open(by); err != nil {
		return err
	}
	if !t.args.Money() || t.step.State == ticket.Unknown {
		return fault.Conflict.Errorf("This is not a payment that can be made by hand.")
	}
	if hold := t.Hold(t.action, t.n); hold.Holds() {
		return fault.Conflict.Errorf("Do not pay. %s", hold)
	}
	if strings.TrimSpace(refunded) == "" {
		return fault.Invalid.Errorf("Look the order up in the shop, and give its refunded total. That may be 0.")
	}
	seen, err := t.args.Currency.ParseTyped(refunded)
	if err != nil {
		return err
	}
	if expected := t.Order.Settled(); seen != expected {
		money := t.args.Currency.Format
		return fault.Conflict.Errorf("The shop shows %s refunded, but we expected %s. Do not pay. "+
			"If the difference is this very refund, close it as already paid. If it is an earlier refund of ours, "+
			"correct where that was paid. Otherwise import the order again.",
			money(seen), money(expected))
	}
	t.step.ClaimedBy = by
	return nil
}

// Unclaim gives a payment back to the list. Its claimant may, or an admin for one who is away.
func (d Desk) Unclaim(ctx context.Context, task Task) error {
	return d.do(ctx, task, "task.unclaimed", func(t doing) error {
		holder := d.By.ID
		if d.By.Is(gate.Admin) {
			holder = t.step.ClaimedBy
		}
		err := t.open(holder)
		t.step.ClaimedBy = ""
		return err
	})
}

// RecordPaid closes a payment with its reference. Unless it was found to be paid already, it must have been claimed.
func (d Desk) RecordPaid(ctx context.Context, task Task, reference string, already bool) error {
	reference, err := typed(reference, "the payment's reference")
	if err != nil {
		return err
	}
	event := map[bool]shop.AuditEvent{false: "task.paid", true: "task.already_paid"}[already]
	return d.do(ctx, task, event, func(t doing) error { return t.pay(d.By.ID, reference, task.Route, already) })
}

func (t doing) pay(by shop.UserID, reference string, route order.Route, already bool) error {
	if err := t.open(by); err != nil {
		return err
	}
	if !t.args.Money() || !already && t.step.ClaimedBy == "" {
		return fault.Conflict.Errorf("Claim the payment before you make it.")
	}
	route, err := route.Checked()
	if err != nil {
		return err
	}
	byConnector := t.step.State == ticket.Unknown || already && t.Order.Confirms(t.action, t.n) != ""
	if !byConnector {
		t.step.Despite = t.Broken(t.action, t.n, already)
		t.step.Via = ticket.ByHand
	}
	if !byConnector && t.args.Capability == gate.IssueRefund {
		t.step.Route = route
		// Whoever finds it paid already has said that what the shop shows is this refund.
		if !already {
			t.Order.NoteEarly(t.action, t.n)
		}
	}
	t.step.ClaimedBy = by
	t.Paid(t.action, t.n, reference)
	t.Resume()
	return nil
}

// RecordFailed says that the provider shows a refund as failed, or does not have it. It is then owed.
func (d Desk) RecordFailed(ctx context.Context, task Task, note string) error {
	note, err := typed(note, "what the provider shows")
	if err != nil {
		return err
	}
	return d.do(ctx, task, "task.failed", func(t doing) error {
		sent := t.step.State == ticket.Succeeded || t.step.State == ticket.Accepted || t.step.Doubtful()
		if t.args.Capability != gate.IssueRefund || !sent {
			return fault.Conflict.Errorf("Only a refund that was sent can be marked as failed.")
		}
		writer, err := t.tx.Policies.Writer()
		if err != nil {
			return err
		}
		t.Note(d.By.ID, note)
		return t.FailLater(d.By.ID, t.action, task.Step, "Finance found that the refund failed.", writer)
	})
}

// Complete says that a person has stopped the goods, or sent the notice.
func (d Desk) Complete(ctx context.Context, task Task) error {
	return d.do(ctx, task, "task.done", func(t doing) error {
		if err := t.open(d.By.ID); err != nil {
			return err
		}
		if t.args.Money() {
			return fault.Invalid.Errorf("A payment is closed with its reference.")
		}
		t.step.State = ticket.Succeeded
		t.step.FinishedAt = t.Now
		t.step.ClaimedBy = d.By.ID
		if t.args.Capability == gate.Intercept {
			t.Wakes = false // the action's end reruns the ticket
			stopped := order.Shipment{ID: t.args.Shipment, Status: order.Intercepted, Lines: t.args.Lines}
			t.Order.Enter(d.By.ID, t.Now, order.Typed{Parcel: &order.TypedParcel{Shipment: stopped}})
		}
		t.Resume()
		return nil
	})
}

// GiveUp says that a task will not be done. Nothing that depends on it is done either.
func (d Desk) GiveUp(ctx context.Context, task Task, note string) error {
	note, err := typed(note, "the reason")
	if err != nil {
		return err
	}
	return d.do(ctx, task, "task.given_up", func(t doing) error {
		if err := t.open(d.By.ID); err != nil {
			return err
		}
		t.Note(d.By.ID, note)
		if t.args.Capability == gate.SendMessage || t.args.Capability == gate.Intercept {
			t.step.State, t.step.FinishedAt = ticket.Skipped, t.Now
			t.Memory.InterceptFailed = t.Memory.InterceptFailed || t.args.Capability == gate.Intercept
			t.Resume()
			return nil
		}
		if t.action.Any(func(args ticket.StepArgs, s ticket.Step) bool {
			sent := s.State == ticket.Attempted || s.State == ticket.Unknown || s.State == ticket.Accepted
			return args.Money() && (sent || !s.Over() && s.ClaimedBy != "" && s.ClaimedBy != d.By.ID)
		}) {
			return fault.Conflict.Errorf("Part of this refund may still be paid. Settle that first.")
		}
		// A customer who was told of this refund is still owed the correction.
		t.Drop(d.By.ID, func(a *ticket.Action) bool {
			return a == t.action || a.Pending() && a.Notice != notice.Correction
		})
		t.Memory.Spent = t.action.MoneyStatus() == ticket.Succeeded
		t.Memory.Interrupted = false
		if t.Memory.Spent {
			note = "Only part of this refund was paid. " + note
		}
		t.Escalate(gate.Support, ticket.StepGivenUp, note, ticket.High)
		if t.Busy() != nil {
			t.Follow()
		}
		return nil
	})
}
