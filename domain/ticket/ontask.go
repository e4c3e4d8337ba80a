package ticket

import (
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/words"
)

// OnTask says who does something to which step. Each event about a task has one.
type OnTask struct {
	By shop.Person
	StepID
}

// Find returns the step and its progress, if the person has the role that does it.
func (on OnTask) Find(r *Record) (StepArgs, Step, error) {
	s, err := on.find(r)
	if err != nil {
		return StepArgs{}, Step{}, err
	}
	return s.args, *s.Step, on.By.Must(s.args.Doer())
}

// do applies a person's change to the step, and audits where that stood before and after.
func (on OnTask) do(r *Record, event shop.AuditEvent, change func(liveStep) error) error {
	s, err := on.find(r)
	if err != nil {
		return err
	}
	if err := on.By.Must(s.args.Doer()); err != nil {
		return err
	}
	before, reference := s.describe(), s.Reference
	if err := change(s); err != nil {
		return err
	}
	after := s.describe()
	// A reference may be personal, so the audit record, which cannot be erased, never holds one.
	if reference != "" && s.Reference != reference {
		after += ", under another reference"
	}
	auditChange(r, on.By.ID, event, s.action, before, after)
	return nil
}

// describe says where the step stands, for the audit record.
func (s liveStep) describe() string {
	text := string(s.args.Capability) + " " + string(s.State)
	if s.args.Pays() {
		text += ", " + s.args.Currency.Format(s.args.Amount)
	}
	if s.State == Succeeded && s.Route != "" {
		text += ", route " + string(s.Route)
	}
	if s.WithPerson() && s.ClaimedBy != "" {
		text += ", claimed by " + string(s.ClaimedBy)
	}
	return text
}

// openTo refuses a step that does not wait for a person, or that someone else has claimed.
func (s Step) openTo(user shop.UserID) error {
	switch {
	case !s.WithPerson():
		return fault.Conflict.Errorf("This task is not open any more.")
	case s.ClaimedBy != "" && s.ClaimedBy != user:
		return fault.Conflict.Errorf("Someone else has claimed this payment.")
	}
	return nil
}

// TaskDone says that a person has stopped the goods, or sent the notice.
type TaskDone struct{ OnTask }

func (e TaskDone) apply(r *Record) error {
	return e.do(r, "task.done", func(s liveStep) error {
		if err := s.openTo(e.By.ID); err != nil {
			return err
		}
		if s.args.Pays() {
			return fault.Invalid.Errorf("A payment is closed with its reference.")
		}
		if s.args.BuysLabel() {
			return fault.Invalid.Errorf("Attach the label, or go on without one.")
		}
		s.State = Succeeded
		s.FinishedAt = r.Now
		s.ClaimedBy = e.By.ID
		if s.args.Capability == gate.Intercept {
			stopped := order.Shipment{ID: s.args.Shipment, Status: order.Intercepted, Lines: s.args.Lines}
			r.Order.Enter(e.By.ID, r.Now, order.Typed{Parcel: &order.TypedParcel{Shipment: stopped}})
		}
		resume(r)
		return nil
	})
}

// TaskGivenUp says that a task will not be done. Nothing that depends on it is done either.
type TaskGivenUp struct {
	OnTask
	Note string
}

func (e TaskGivenUp) apply(r *Record) error {
	return e.do(r, "task.given_up", func(s liveStep) error {
		if err := s.openTo(e.By.ID); err != nil {
			return err
		}
		addNote(r, e.By.ID, e.Note)
		if s.args.BuysLabel() {
			// The instructions promise a label, so they are written again.
			drop(r, e.By.ID, func(a *Action) bool { return a == s.action })
			rerunOrGoOn(r)
			return nil
		}
		if s.args.Capability != gate.SendMessage && s.args.Capability != gate.Intercept {
			return e.endAction(r, s.action)
		}
		s.State = Skipped
		s.FinishedAt = r.Now
		r.Handling.InterceptFailed = r.Handling.InterceptFailed || s.args.Capability == gate.Intercept
		resume(r)
		return nil
	})
}

func (e TaskGivenUp) endAction(r *Record, action *Action) error {
	mayStillBePaid := func(args StepArgs, s Step) bool {
		return args.Pays() && (s.sent() || !s.Over() && s.ClaimedBy != "" && s.ClaimedBy != e.By.ID)
	}
	if action.Any(mayStillBePaid) {
		return fault.Conflict.Errorf("Part of this refund may still be paid. Settle that first.")
	}
	// A customer who was told of this refund is still owed the correction.
	drop(r, e.By.ID, func(a *Action) bool { return a == action || a.Pending() && a.Notice != notice.Correction })
	r.Handling.Spent = action.PaymentStatus() == Succeeded
	r.Handling.Interrupted = false
	detail := words.Plain(e.Note)
	if r.Handling.Spent {
		detail = words.Of("ticket.partly_paid", words.Args{"note": detail})
	}
	escalateUnlessPaying(r, StepGivenUp, detail)
	return nil
}
