package ticket

import (
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/words"
)

// StepState is how far one step has come.
type StepState string

// The states of a step.
const (
	Ready     StepState = "ready"     // nothing has been sent: an earlier step comes first, or its provider is down
	Attempted StepState = "attempted" // committed, and the call is under way
	Unknown   StepState = "unknown"   // the call gave no answer that we can trust
	Accepted  StepState = "pending"   // the provider has it, and has not confirmed
	Task      StepState = "task"      // a person does it
	Succeeded StepState = "succeeded"
	Failed    StepState = "failed"  // money that is still owed
	Skipped   StepState = "skipped" // a person gave it up, or it is no longer needed
)

// Via is what carries a step out: a connector with its address, or a person.
type Via = order.Via

// ByHand is the Via of a task.
const ByHand Via = "person"

// Step is the progress of one step of an action.
type Step struct {
	State StepState `json:"state"`
	Via   Via       `json:"via,omitempty"`
	// Route is where a refund was paid.
	Route    order.Route `json:"route,omitempty"`
	Attempts int         `json:"attempts"`
	// RetryAt is when the executor asks again. For an attempt, that is when its process is presumed dead.
	RetryAt    time.Time   `json:"retry_at,omitzero"`
	Reference  string      `json:"reference,omitempty"`
	Problem    words.Text  `json:"problem,omitzero"`
	ClaimedBy  shop.UserID `json:"claimed_by,omitempty"`
	StartedAt  time.Time   `json:"started_at,omitzero"`
	FinishedAt time.Time   `json:"finished_at,omitzero"`
	// Despite is the hold that the payment was under when a person recorded it as made.
	Despite HoldReason `json:"despite,omitempty"`
}

// PatientAttempts is how many unanswered calls it takes before a person is told.
const PatientAttempts = 3

// patience is how many calls a step that pays nothing gets before a person takes it over.
// A label takes two when all goes well, and is safe to ask about again, so it gets some minutes.
func (s StepArgs) patience() int {
	if s.BuysLabel() {
		return 8
	}
	return PatientAttempts
}

// Over reports whether nothing more will happen to the step.
func (s Step) Over() bool { return s.State == Succeeded || s.State == Skipped }

// Doubtful reports whether finance should look into an unknown outcome.
func (s Step) Doubtful() bool {
	return s.State == Unknown && (s.Attempts >= PatientAttempts || s.RetryAt.IsZero())
}

// WithPerson reports whether the step waits for a person.
func (s Step) WithPerson() bool { return s.State == Task || s.State == Failed || s.Doubtful() }

// Delayed reports whether the step's provider could not be reached, so that nothing has been sent yet.
func (s Step) Delayed() bool { return s.State == Ready && !s.RetryAt.IsZero() }

// sent reports whether a connector has the step, and its outcome is open.
func (s Step) sent() bool { return s.State == Attempted || s.State == Unknown || s.State == Accepted }

func (s Step) untried() bool { return s.State == Ready && !s.Delayed() }

func (s Step) withProvider() bool { return s.State == Accepted || s.State == Unknown || s.Delayed() }

// Doer is the role that does the step when a person must.
func (s StepArgs) Doer() gate.Role {
	if s.Capability.Effect() == gate.Money {
		return gate.Finance
	}
	return gate.Support
}

// Current lists the steps that can move now: the unfinished ones of the first capability that has any.
// A later step that was sent before an earlier one failed is among them, since its outcome must still be found.
func (a *Action) Current() []int {
	var current []int
	for i, step := range a.Progress {
		inTurn := current == nil || a.Steps[i].Capability == a.Steps[current[0]].Capability
		if !step.Over() && inTurn || step.sent() {
			current = append(current, i)
		}
	}
	return current
}

// Any reports whether some step that has progress matches.
func (a *Action) Any(match func(StepArgs, Step) bool) bool {
	for i, step := range a.Progress {
		if match(a.Steps[i], step) {
			return true
		}
	}
	return false
}

// Told reports whether the customer was sent the action's notice.
func (a *Action) Told() bool {
	return a.Any(func(args StepArgs, s Step) bool {
		return args.Capability == gate.SendMessage && s.State == Succeeded
	})
}

// mayHaveTold is Told, or a connector was given the notice and may have sent it.
func (a *Action) mayHaveTold() bool {
	return a.Told() || a.Any(func(args StepArgs, s Step) bool {
		return args.Capability == gate.SendMessage && s.State != Ready && s.Attempts > 0 && s.Via != ByHand
	})
}

// skipRest gives up every step that has not finished.
func (a *Action) skipRest(now time.Time) {
	for i, step := range a.Progress {
		if !step.Over() {
			a.Progress[i].State = Skipped
			a.Progress[i].RetryAt = time.Time{}
			a.Progress[i].FinishedAt = now
		}
	}
}

// PaymentStatus is the state of the action's payments as a whole, or "" if none is committed.
func (a *Action) PaymentStatus() StepState { return a.StatusOf(StepArgs.Pays) }

// StatusIn is PaymentStatus for only the money, the credit or the goods.
func (a *Action) StatusIn(means policy.Means) StepState {
	return a.StatusOf(func(args StepArgs) bool { return args.Means() == means })
}

// StatusOf is the state of some steps as a whole. It is Ready if some have succeeded, and others have yet to begin.
func (a *Action) StatusOf(counts func(StepArgs) bool) StepState {
	has := func(state StepState) bool {
		return a.Any(func(args StepArgs, s Step) bool { return s.State == state && counts(args) })
	}
	status, _ := lo.Find([]StepState{Failed, Unknown, Task, Attempted, Accepted, Succeeded}, has)
	if status == Succeeded && has(Ready) {
		return Ready
	}
	return status
}

// sumIn adds up the steps that pay by some means and are in some state.
func (a *Action) sumIn(means policy.Means, state StepState) (sum money.Amount) {
	for i, step := range a.Progress {
		if step.State == state && a.Steps[i].Means() == means {
			sum += a.Steps[i].Amount
		}
	}
	return sum
}

// ConfirmedAt is when the last of the action's payments was confirmed.
func (a *Action) ConfirmedAt() (at time.Time) {
	for i, step := range a.Progress {
		if a.Steps[i].Pays() && step.FinishedAt.After(at) {
			at = step.FinishedAt
		}
	}
	return at
}

// Backoff is the wait after a number of attempts. It doubles from 2 s to about 17 minutes, and asking never stops.
func Backoff(attempts int) time.Duration { return time.Second << min(attempts, 10) }

// Claimable reports whether a person may claim a payment that waits for people:
// nobody has claimed it, and it cannot have been made already.
func (s Step) Claimable() bool { return s.ClaimedBy == "" && s.State != Unknown }
