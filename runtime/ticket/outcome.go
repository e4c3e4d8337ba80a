package ticket

import (
	"time"

	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/notice"
)

// Fail leaves a tender owed, for finance to settle.
func (s *Step) Fail(problem string) {
	s.State, s.Problem, s.RetryAt, s.FinishedAt, s.ClaimedBy = Failed, problem, time.Time{}, time.Time{}, ""
}

// Paid records that a step's money is confirmed. With the last, the order is free for other tickets.
func (r *Record) Paid(action *Action, i int, reference string) {
	step := &action.Progress[i]
	step.State, step.Reference, step.Problem, step.RetryAt, step.FinishedAt = Succeeded, reference, "", time.Time{}, r.Now
	r.Memory.Spent = true
	if !action.Any(func(args StepArgs, s Step) bool { return args.Money() && !s.Over() }) {
		action.Approval.Holds = false
	}
}

// FailLater reopens a ticket whose refund failed after the provider had taken it.
// A customer who was told of the refund gets a correction, and is told again once it is paid.
func (r *Record) FailLater(by UserID, action *Action, i int, problem string, shop notice.Shop) error {
	told := action.Told()
	// A later request on this ticket steps back, and goes on once the money is settled.
	r.Memory.Interrupted = r.Memory.Interrupted || !r.Memory.Spent && r.Busy() == nil
	r.Drop(by, func(a *Action) bool { return a.Pending() || a.Notice == notice.Status })
	r.Become(NeedsPerson, RefundFailed, problem)
	action.Progress[i].Fail(problem)
	action.Approval.Open, r.Wakes = true, false
	for n, args := range action.Steps {
		if args.Capability == gate.SendMessage {
			action.Progress[n] = Step{State: Ready}
		}
	}
	r.Audit(by, "step.failed_later", action, string(Failed))
	r.Follow()
	if !told || r.Drafts() {
		return nil
	}
	facts := notice.Facts{Quote: action.Quote}
	facts.Quote.Amount = action.Steps[i].Amount
	return r.Send(by, Outgoing{Kind: notice.Correction, Text: r.Write(shop, notice.Correction, facts)})
}
