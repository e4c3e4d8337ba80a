package ticket

import (
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
)

// Stoppable reports whether the action is approved money of which some has not left, and nobody has stopped it yet.
func (a *Action) Stoppable() bool {
	if !a.Kind.Money() || !a.Running() || a.Approval.Stopped != "" {
		return false
	}
	for i, args := range a.Steps {
		if args.Money() && !a.StepAt(i).left() {
			return true
		}
	}
	return false
}

// StopPayment keeps a Stoppable action from being paid. If none of it can have left, it ends here and support takes
// the ticket. Otherwise it stays on hold, and finance says what was paid.
func (r *Record) StopPayment(by shop.UserID, action *Action, reason HoldReason) {
	action.Approval.Stopped = reason
	r.Audit(by, "payment.stopped", action, string(reason))
	if action.Any(mayHaveMoved) {
		r.Resume()
		return
	}
	r.Drop(by, func(a *Action) bool { return a == action })
	r.Escalate(gate.Support, PaymentStopped, "", High)
	if r.Busy() != nil {
		r.Follow()
	}
}

// mayHaveMoved reports whether a step was sent, is being paid by someone, or has failed and is owed.
func mayHaveMoved(args StepArgs, step Step) bool {
	if !args.Money() {
		return step.State == Attempted || step.State == Unknown
	}
	unsent := step.State == Ready || step.State == Task && step.ClaimedBy == ""
	return !unsent
}
