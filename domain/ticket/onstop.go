package ticket

import (
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
)

// Stoppable reports whether the action is approved money of which some has not left, and nobody has stopped it yet.
func (a *Action) Stoppable() bool {
	if !a.Kind.Pays() || !a.Running() || a.Approval.Stopped != "" {
		return false
	}
	for i, args := range a.Steps {
		if args.Pays() && !a.StepAt(i).HasLeft() {
			return true
		}
	}
	return false
}

// StopAsked keeps the ticket's approved money from being paid, as when the customer no longer wants it.
// Whoever stops it has read what the customer wrote.
type StopAsked struct {
	By   shop.UserID
	Note string
}

func (e StopAsked) apply(r *Record) error {
	action := r.Last((*Action).Stoppable)
	if action == nil {
		return fault.Conflict.Errorf("There is no payment to stop: it has been sent, or is stopped already.")
	}
	r.Handling.Unread = false
	addNote(r, e.By, e.Note)
	stopPayment(r, e.By, action, StoppedByPerson)
	return nil
}

// stopPayment keeps a Stoppable action from being paid. If none of it can have left, it ends here and support takes
// the ticket. Otherwise it stays on hold, and finance says what was paid.
func stopPayment(r *Record, by shop.UserID, action *Action, reason HoldReason) {
	action.Approval.Stopped = reason
	audit(r, by, "payment.stopped", action, string(reason))
	if action.Any(mayHaveMoved) {
		resume(r)
		return
	}
	drop(r, by, func(a *Action) bool { return a == action })
	escalateUnlessPaying(r, PaymentStopped, none)
}

// mayHaveMoved reports whether a step was sent, is being paid by someone, or has failed and is owed.
func mayHaveMoved(args StepArgs, step Step) bool {
	if !args.Pays() {
		return step.State == Attempted || step.State == Unknown
	}
	unsent := step.State == Ready || step.State == Task && step.ClaimedBy == ""
	return !unsent
}
