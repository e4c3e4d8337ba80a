package executor

import (
	"slices"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/notice"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

// pausedRecheck is a backstop: turning a switch back on resumes its tickets at once.
const pausedRecheck = 5 * time.Minute

// pass is one look at a batch, under its locks.
type pass struct {
	tx       *db.Tx
	payments *connectors.Webhook // nil: a person pays
	calls    []*call
}

func (p *pass) advance(r *ticket.Record) error {
	if err := p.noticeFailures(r); err != nil {
		return err
	}
	worked, paused := false, false
	for _, action := range slices.Clone(r.Actions) {
		if !action.Running() || len(action.Progress) == 0 && !begins(r, action) {
			continue
		}
		if worked = true; !p.advanceSteps(r, action) {
			paused = true
		} else if len(action.Current()) == 0 {
			finish(r, action)
		}
	}
	if worked && r.Follow() && paused && r.Status == ticket.Executing {
		r.Why, r.DueAt = ticket.Paused, r.Now.Add(pausedRecheck)
	}
	return nil
}

// begins checks the hash, the approval and the order before an action's first step.
func begins(r *ticket.Record, action *ticket.Action) bool {
	this := func(a *ticket.Action) bool { return a == action }
	if !action.Intact() || action.Approval.ApprovedHash != action.Hash {
		r.Drop(ticket.TheRuntime, this)
		r.Escalate(gate.Lead, ticket.ActionTampered, "", ticket.High)
		return false
	}
	if action.Digest == "" {
		return true
	}
	if now := r.Order.Merged().Statement(); now.Digest() != action.Digest {
		r.Drop(ticket.TheRuntime, this)
		r.Memory.Moved = action.Facts.Changes(now)
		rerun(r)
		return false
	}
	return true
}

// advanceSteps moves the current steps on, and reports false if the gate holds them back.
func (p *pass) advanceSteps(r *ticket.Record, action *ticket.Action) bool {
	if len(action.Progress) == 0 {
		if !allowed(r, action, action.Steps[0]) {
			return false
		}
		action.Progress = slices.Repeat([]ticket.Step{{State: ticket.Ready}}, len(action.Steps))
		p.start(r, action, 0)
	}
	for i := 0; i < len(action.Steps); i++ {
		step := action.Progress[i]
		retry := !step.RetryAt.IsZero() && !r.Now.Before(step.RetryAt)
		if !slices.Contains(action.Current(), i) || step.State != ticket.Ready && !retry {
			continue
		}
		if !allowed(r, action, action.Steps[i]) {
			return false
		}
		if retry {
			p.retry(r, action, i)
		} else {
			p.start(r, action, i)
		}
	}
	return true
}

func allowed(r *ticket.Record, action *ticket.Action, step ticket.StepArgs) bool {
	return r.Ask(gate.Request{Actor: gate.Executor, Capability: step.Capability, ApprovedBy: action.Approver}).Allowed()
}

// start gives a step to its connector or, with none, to a person.
func (p *pass) start(r *ticket.Record, action *ticket.Action, i int) {
	args, step := action.Steps[i], &action.Progress[i]
	step.State, step.Via, step.StartedAt = ticket.Task, ticket.ByHand, r.Now
	switch {
	case args.Capability == gate.CancelLines && r.Order.Cancelled(r.Ticket.ID, args.Lines):
		step.State, step.FinishedAt = ticket.Succeeded, r.Now
	case args.Capability == gate.CancelLines && action.Kind.Money():
		// This task takes the place of support's own, if that is still open.
		r.Drop(ticket.TheRuntime, func(a *ticket.Action) bool { return a.Kind == ticket.StopGoods })
	case args.Money() && moved(r, action):
		// Steps have run, so nothing may void the action. Finance decides instead.
		step.Problem = "The order changed after this was approved, so nothing was sent. Check it before you pay."
	case args.Capability == gate.IssueRefund && p.payments != nil:
		step.Via = p.payments.Via()
		p.attempt(r, action, i)
	}
	r.Audit(ticket.TheRuntime, "step.started", action, string(args.Capability)+" "+string(step.State))
}

func moved(r *ticket.Record, action *ticket.Action) bool {
	return !action.Steps[0].Money() && r.Order.Without(action).Statement().Digest() != action.Digest
}

// retry asks again under the same key, which is safe only at the destination that first got it.
func (p *pass) retry(r *ticket.Record, action *ticket.Action, i int) {
	if step := &action.Progress[i]; p.payments == nil || p.payments.Via() != step.Via {
		step.State, step.RetryAt = ticket.Unknown, time.Time{}
		step.Problem = "The payments connector was changed after this was sent. Look it up in the old system."
		r.Audit(ticket.TheRuntime, "step.unknown", action, string(step.State))
		return
	}
	p.attempt(r, action, i)
}

func (p *pass) attempt(r *ticket.Record, action *ticket.Action, i int) {
	args, step := action.Steps[i], &action.Progress[i]
	if step.State != ticket.Accepted {
		step.State = ticket.Attempted
	}
	step.Attempts, step.RetryAt = step.Attempts+1, r.Now.Add(ticket.Lease)
	p.calls = append(p.calls, &call{
		ticket: r.Ticket.ID, action: action.ID, step: i, attempt: step.Attempts, to: p.payments,
		payment: connectors.Payment{Key: args.Key, Order: action.Order, Payment: args.Payment, Amount: args.Currency.Decimal(args.Amount), Currency: args.Currency},
	})
}

// finish takes the ticket on from an action whose steps are all over.
func finish(r *ticket.Record, action *ticket.Action) {
	action.Finish()
	r.Audit(ticket.TheRuntime, "action.finished", action, string(action.Kind))
	switch {
	case action.Kind == ticket.Intercept:
		rerun(r)
	case r.Status.Queued() || r.Last(func(a *ticket.Action) bool { return a.Approval.Open }) != nil:
	case action.Kind == ticket.StopGoods && r.Wakes:
		rerun(r)
	case action.Kind == ticket.StopGoods:
		r.Escalate(gate.Support, ticket.GoodsStopped, "", ticket.Normal)
	case action.Notice == notice.Correction && !r.Memory.Spent:
		r.Escalate(gate.Support, ticket.StepGivenUp, "", ticket.High)
	case r.Memory.Interrupted:
		r.Memory.Interrupted, r.Memory.Spent = false, false
		rerun(r)
	case action.Notice == notice.Return || action.Notice == notice.Reminder:
		r.Wait(ticket.ForReturn)
	case action.Notice == notice.Question:
		r.Wait(ticket.ForAnswer)
	case action.Notice == notice.Denied:
		r.Finalize(ticket.Denied)
	case action.Kind == ticket.Void:
		r.Finalize(ticket.PaymentVoided)
	case r.Memory.Spent:
		r.Finalize(ticket.Refunded)
	default:
		r.Finalize(ticket.Answered)
	}
}

// rerun queues a run. Where other money is under way or paid, that goes on, or a person looks.
func rerun(r *ticket.Record) {
	if r.Rerun(ticket.TheRuntime) != nil && !r.Follow() {
		r.Escalate(gate.Support, ticket.AwaitsFinalizing, "", ticket.Normal)
	}
}

// noticeFailures reopens the ticket if the order's source says that a refund of ours has failed.
func (p *pass) noticeFailures(r *ticket.Record) error {
	for _, action := range r.Actions {
		for i, step := range action.Progress {
			if r.Order == nil || step.State != ticket.Succeeded && step.State != ticket.Accepted || step.Reference == "" ||
				!slices.ContainsFunc(r.Order.Snapshot.Refunds, func(reported refund.Refund) bool {
					return reported.Status == refund.Failed && string(reported.ID) == step.Reference
				}) {
				continue
			}
			shop, err := p.tx.Shop()
			if err != nil {
				return err
			}
			if err := r.FailLater(ticket.TheRuntime, action, i, "The shop's system reports that the refund failed.", shop); err != nil {
				return err
			}
		}
	}
	return nil
}
