package ticket

import (
	"cmp"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/domain/words"
)

// CallOutcome is what came of a call to a connector.
type CallOutcome int

// The outcomes. The first three are a provider's own word.
const (
	CallSucceeded CallOutcome = iota + 1
	CallPending
	// CallFailed has certainly had no effect, and never will have under its key.
	CallFailed
	// CallNotSent had no effect, and is worth repeating.
	CallNotSent
	// CallUnanswered may or may not have had its effect.
	CallUnanswered
	// CallUnsafe found no sign of an earlier attempt, and might pay twice if it were sent again.
	CallUnsafe
)

// CallAnswered is the result of an Attempt.
type CallAnswered struct {
	Attempt   Attempt
	Outcome   CallOutcome
	Reference string
	Problem   words.Text
	// RetryAfter is how long the provider asked us to wait.
	RetryAfter time.Duration
	// Bought comes with the success of a step that buys a label.
	Bought Purchase
}

func (e CallAnswered) apply(r *Record) error {
	s, err := e.Attempt.find(r)
	if err != nil {
		return err
	}
	if e.Attempt.Key != r.Key(s.action, s.n) {
		return nil // a reversal has made the notice due again
	}
	// An answer that arrives after its lease counts only if it is news of an effect that nobody has recorded.
	expected := s.Attempts == e.Attempt.Number && (s.State == Attempted || s.State == Accepted)
	if !expected && (e.Outcome != CallSucceeded || s.Over()) {
		return nil
	}
	was := *s.Step
	e.record(s)
	// A late answer may find a ticket that was a person's, and had no due time.
	r.DueAt = sooner(r.DueAt, r.stepsDue(r.Now))
	if repeated := s.Delayed() && !was.Problem.IsZero(); s.State != was.State && !repeated {
		audit(r, shop.TheRuntime, "step.answered", s.action, string(s.State))
		r.Effects.Trace.Add(trace.Event{
			Span:   trace.Tool,
			Actor:  gate.Executor,
			Tool:   s.args.Capability,
			Status: trace.Status(s.State),
			Detail: s.Problem.String(),
		})
	}
	return nil
}

func (e CallAnswered) record(s liveStep) {
	problem := e.Problem.MapPlain(Redact)
	s.RetryAt = s.r.Now.Add(max(Backoff(s.Attempts), e.RetryAfter))
	switch {
	case e.Outcome == CallSucceeded && s.args.BuysLabel():
		s.labelBought(e.Bought)
		s.succeed(e.Reference)
	case e.Outcome == CallPending && s.args.BuysLabel():
		s.shipmentMade(e.Reference)
	case e.Outcome == CallSucceeded:
		s.succeed(e.Reference)
	case e.Outcome != CallPending && e.Outcome != CallFailed:
		e.unanswered(s, problem)
	case !s.args.Pays(), s.args.SendsGoods() && e.Outcome == CallFailed:
		s.toPerson(cmp.Or(problem, words.Of("step.connector_could_not", nil)))
	case e.Outcome == CallPending:
		s.State = Accepted
		s.Reference = e.Reference
		s.Problem = problem
	default:
		s.Reference = e.Reference
		s.fail(cmp.Or(problem, words.Of("step.failed_at_provider", nil)))
	}
}

// unanswered keeps asking while that is safe, and gives a person what only they can settle.
func (e CallAnswered) unanswered(s liveStep, problem words.Text) {
	if e.Outcome == CallUnsafe {
		problem = words.Of("step.not_safe_to_repeat", nil)
	}
	switch {
	case e.Outcome == CallNotSent && e.Attempt.First:
		s.State = Ready
		s.Problem = problem
		noteFailing(s.r, s.action)
	case !s.args.Pays() && (e.Outcome == CallUnsafe || s.Attempts >= s.args.patience()):
		s.toPerson(words.Of("step.maybe_done", words.Args{"problem": cmp.Or(s.Problem, problem)}))
	case e.Outcome == CallUnsafe:
		s.State = Unknown
		s.Problem = problem
		s.RetryAt = time.Time{}
	case s.State != Accepted:
		s.State = Unknown
		s.Problem = problem
	}
}
