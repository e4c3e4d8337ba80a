package executor

import (
	"slices"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/runtime/connectors/connections"
)

const (
	// pausedRecheck is a backstop: turning a switch back on resumes its tickets at once.
	pausedRecheck = 5 * time.Minute
	// outageRecheck is how soon an order that could not be read is tried again.
	outageRecheck = time.Minute
)

// pass is one look at a batch, under its locks.
type pass struct {
	tx          *db.Tx
	connections connections.Set
	// read is the orders that were reread just before it.
	read map[order.ID]*reread
	next errands
	// lane is the one slot whose steps it takes. Those of any other are handed over.
	lane   shop.Slot
	handed handovers
}

func (p *pass) advance(r *ticket.Record) error {
	if err := noticeOutcomes(p.tx, r); err != nil {
		return err
	}
	var worked, paused bool
	var unread error // the first failure to reread an order
	for _, action := range slices.Clone(r.Actions) {
		if !action.Running() {
			continue
		}
		if i, found := firstDue(r, action); found && p.handOver(r, action, i) {
			// The status follows an answer that was just recorded. Otherwise it is for the other lane to set.
			worked = worked || moved(r)
			continue
		}
		if len(action.Progress) == 0 {
			ready, err := p.mayBegin(r, action)
			if unread == nil {
				unread = err
			}
			worked = worked || action.Running()
			if !ready {
				continue
			}
		}
		worked = true
		advanced := p.advanceSteps(r, action)
		if !advanced {
			paused = true
			r.Memory.FailingSince = time.Time{}
		} else if len(action.Current()) == 0 {
			finish(r, action)
		}
	}
	if !worked {
		return nil
	}
	followed := r.Follow()
	if !followed || r.Status != ticket.Executing {
		return nil
	}
	switch {
	case paused:
		r.Why = ticket.Paused
		r.DueAt = r.Now.Add(pausedRecheck)
	case unread != nil:
		r.Why = ticket.ForProvider
		r.Detail = words.Plain(db.Problem(unread))
		r.DueAt = r.Now.Add(outageRecheck)
	}
	return nil
}

// mayBegin rereads an action's order before it is checked. While that fails the action waits, and the error says why.
func (p *pass) mayBegin(r *ticket.Record, action *ticket.Action) (bool, error) {
	if action.Digest != "" {
		if fresh, err := p.fresh(r); !fresh && (err == nil || patient(r, action, err)) {
			return false, err
		}
	}
	return begins(r, action), nil
}

// begins checks the hash, the approval and the order before an action's first step.
func begins(r *ticket.Record, action *ticket.Action) bool {
	this := func(a *ticket.Action) bool { return a == action }
	if !action.Intact() || action.Approval.ApprovedHash != action.Hash {
		r.Drop(shop.TheRuntime, this)
		r.Escalate(gate.Lead, ticket.ActionTampered, "", ticket.High)
		return false
	}
	if action.Digest == "" {
		return true
	}
	if shift := r.Order.Merged().Since(action.Facts); shift.Any() {
		r.Drop(shop.TheRuntime, this)
		r.Memory.Moved = shift.Texts()
		rerun(r)
		return false
	}
	return true
}

// advanceSteps moves the current steps on, and reports false if they must wait.
func (p *pass) advanceSteps(r *ticket.Record, action *ticket.Action) bool {
	from := 0
	if len(action.Progress) == 0 {
		if !mayGoOn(r, action, 0) {
			return false
		}
		action.Progress = slices.Repeat([]ticket.Step{{State: ticket.Ready}}, len(action.Steps))
		p.start(r, action, 0)
		from = 1
	}
	for i := from; i < len(action.Steps); i++ {
		// A step that ended just now, with no call, may be followed by one of another lane.
		if !due(r, action, i) || p.handOver(r, action, i) {
			continue
		}
		if !mayGoOn(r, action, i) {
			return false
		}
		if action.Progress[i].State == ticket.Ready {
			p.start(r, action, i)
		} else {
			p.retry(r, action, i)
		}
	}
	return true
}

// due reports whether a step of an action that has begun is to be started, or asked about again, now.
func due(r *ticket.Record, action *ticket.Action, i int) bool {
	step := action.Progress[i]
	if !slices.Contains(action.Current(), i) || r.Now.Before(step.RetryAt) {
		return false
	}
	return step.State == ticket.Ready || !step.RetryAt.IsZero()
}

// firstDue finds the step that the action would take next.
func firstDue(r *ticket.Record, action *ticket.Action) (i int, found bool) {
	for i := range action.Steps {
		if len(action.Progress) == 0 || due(r, action, i) {
			return i, true
		}
	}
	return 0, false
}

// mayGoOn puts a step to the gate, on the trace. Money also waits for a reply to be read, unless its provider has it.
func mayGoOn(r *ticket.Record, action *ticket.Action, i int) bool {
	step := action.Steps[i]
	if !r.Ask(gate.Request{Actor: gate.Executor, Capability: step.Capability, ApprovedBy: action.Approver}).Allowed() {
		return false
	}
	if !step.Money() || action.StepAt(i).State == ticket.Accepted {
		return true
	}
	return r.Pause(action, i) == ""
}

// finish takes the ticket on from an action whose steps are all over.
func finish(r *ticket.Record, action *ticket.Action) {
	action.Finish()
	r.Audit(shop.TheRuntime, "action.finished", action, string(action.Kind))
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
	if r.Rerun(shop.TheRuntime) != nil && !r.Follow() {
		r.Escalate(gate.Support, ticket.AwaitsFinalizing, "", ticket.Normal)
	}
}
