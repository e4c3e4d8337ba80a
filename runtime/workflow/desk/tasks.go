package desk

import (
	"context"

	"github.com/refundry/refundry/domain/order"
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

// lockedTask is a task as it was when its ticket was locked.
type lockedTask struct {
	lockedTicket
	on   ticket.OnTask
	args ticket.StepArgs
	step ticket.Step
}

// do changes a task, if the person has the role that does it.
func (d Desk) do(ctx context.Context, task Task, apply func(lockedTask) error) error {
	return d.change(ctx, Ref{ID: task.Ticket, Revision: task.Revision}, Workers, func(c lockedTicket) error {
		on := ticket.OnTask{By: d.By, StepID: ticket.StepID{Action: task.Action, N: task.Step}}
		args, step, err := on.Find(c.Record)
		if err != nil {
			return err
		}
		// Whatever happens to a payment takes it off its list, so that no later download of that list holds it.
		if step.ClaimedBy != "" {
			if err := c.tx.Payments.TakeOffList(task.Action, task.Step); err != nil {
				return err
			}
		}
		return apply(lockedTask{c, on, args, step})
	})
}

// Complete says that a person has stopped the goods, or sent the notice.
func (d Desk) Complete(ctx context.Context, task Task) error {
	return d.do(ctx, task, func(t lockedTask) error { return t.Apply(ticket.TaskDone{OnTask: t.on}) })
}

// GiveUp says that a task will not be done.
func (d Desk) GiveUp(ctx context.Context, task Task, note string) error {
	note, err := typed(note, "the reason")
	if err != nil {
		return err
	}
	return d.do(ctx, task, func(t lockedTask) error { return t.Apply(ticket.TaskGivenUp{OnTask: t.on, Note: note}) })
}
