package ticket

import (
	"fmt"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/words"
)

// Fail leaves a tender owed, for finance to settle.
func (s *Step) Fail(problem string) {
	s.State = Failed
	s.Problem = words.Plain(problem)
	s.RetryAt = time.Time{}
	s.FinishedAt = time.Time{}
	s.ClaimedBy = ""
}

// Paid records that a step's money is confirmed. After the last such step, the order is free for other tickets.
func (r *Record) Paid(action *Action, i int, reference string) {
	step := &action.Progress[i]
	step.State = Succeeded
	step.Reference = reference
	step.Problem = words.Plain("")
	step.RetryAt = time.Time{}
	step.FinishedAt = r.Now
	r.Memory.Spent = true
	if !action.Any(func(args StepArgs, s Step) bool { return args.Money() && !s.Over() }) {
		action.Approval.Holds = false
	}
}

// FailLater reopens a ticket whose refund failed after the provider had taken it.
// A customer who may have been told of the refund gets a correction, and is told again once it is paid.
func (r *Record) FailLater(by shop.UserID, action *Action, i int, problem string, writer notice.Writer) error {
	// An earlier failure has reset the notice, so its correction is what shows that the customer was told.
	later := r.Actions[slices.Index(r.Actions, action):]
	isCorrection := func(a *Action) bool { return a.Notice == notice.Correction }
	told := action.mayHaveTold() || slices.ContainsFunc(later, isCorrection)
	corrects := told && !r.Drafts()
	if action.Progress[i].State == Succeeded {
		r.Memory.Reversed = append(r.Memory.Reversed, action.Steps[i].Key)
	}
	// A later request on this ticket steps back, and goes on once the money is settled.
	r.Memory.Interrupted = r.Memory.Interrupted || !r.Memory.Spent && r.Busy() == nil
	r.Drop(by, func(a *Action) bool {
		return a.Pending() && (corrects || a.Notice != notice.Correction) || a.Notice == notice.Status
	})
	r.Become(NeedsPerson, RefundFailed, words.Plain(problem))
	action.Progress[i].Fail(problem)
	action.Approval.Open, r.Wakes = true, false
	for n, args := range action.Steps {
		if args.Capability == gate.SendMessage {
			action.Progress[n] = Step{State: Ready}
		}
	}
	r.Audit(by, "step.failed_later", action, string(Failed))
	r.Follow()
	if !corrects {
		return nil
	}
	facts := notice.Facts{Quote: action.Quote}
	facts.Quote.Amount = r.owed()
	return r.Send(by, Outgoing{Kind: notice.Correction, Text: r.Write(writer, notice.Correction, facts)})
}

// owed adds up the ticket's failed tenders, so that a correction covers any that it replaces.
func (r *Record) owed() (sum money.Amount) {
	for _, action := range r.Actions {
		for i, step := range action.Progress {
			if step.State == Failed {
				sum += action.Steps[i].Amount
			}
		}
	}
	return sum
}

// Key is the idempotency key under which a step is sent. A notice that is due again after a reversal is a new message.
func (r *Record) Key(action *Action, i int) string {
	step, reversals := action.Steps[i], 0
	for _, key := range r.Memory.Reversed {
		if slices.ContainsFunc(action.Steps, func(s StepArgs) bool { return s.Key == key }) {
			reversals++
		}
	}
	if step.Capability != gate.SendMessage || reversals == 0 {
		return step.Key
	}
	return fmt.Sprintf("%s-%d", step.Key, reversals+1)
}

// PaidAfterAll closes a failed tender whose provider reports that it went through. Finance settles one that
// somebody may be paying, and one that was confirmed before, since that report is then no news.
func (r *Record) PaidAfterAll(action *Action, i int) {
	if action.Progress[i].ClaimedBy != "" || slices.Contains(r.Memory.Reversed, action.Steps[i].Key) {
		return
	}
	if reference := r.Order.Confirms(action, i); reference != "" {
		r.Paid(action, i, reference)
		r.Audit(shop.TheRuntime, "step.answered", action, string(Succeeded))
	}
}
