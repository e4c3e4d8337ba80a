package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/connections"
	"github.com/refundry/refundry/runtime/connectors/effect"
)

// call is one committed attempt, and then its answer.
type call struct {
	to      *connections.Connection
	step    effect.Step
	n       int
	attempt int
	// first is set if no earlier attempt can have had an effect. Otherwise the earliest that can was age ago.
	first bool
	age   time.Duration
	// onlyLook is set once the payment must not be made: an earlier attempt is looked up, and nothing is sent again.
	onlyLook bool

	receipt effect.Receipt
	err     error
}

var errUnsafe = errors.New("the provider shows no sign of it, and it is not safe to send again")

func (c *call) make(ctx context.Context) {
	entry, _ := c.step.Capability.Entry()
	ctx, cancel := context.WithTimeout(ctx, entry.Timeout)
	defer cancel()
	c.receipt, c.err = c.ask(ctx)
}

// ask sends the step, unless the provider has it already or might take it for a new one.
func (c *call) ask(ctx context.Context) (effect.Receipt, error) {
	doer, opened := c.to.Opened.(effect.Doer)
	if !opened {
		return effect.Receipt{}, fmt.Errorf("%w: %w", effect.ErrNotSent, c.to.Broken)
	}
	if !c.first {
		if receipt, found, err := doer.Find(ctx, c.step); found || err != nil {
			return receipt, err
		}
		if c.onlyLook || c.age >= doer.KeyLife() {
			return effect.Receipt{}, errUnsafe
		}
	}
	return doer.Do(ctx, c.step)
}

// record notes a call's answer on its step.
func (c *call) record(r *ticket.Record) {
	action := r.Action(c.step.Action.ID)
	step := &action.Progress[c.n]
	if c.step.Key != r.Key(action, c.n) {
		return // a reversal has made the notice due again
	}
	done := c.err == nil && c.receipt.Status == order.Succeeded
	// An answer that arrives after its lease counts only if it is news of an effect that nobody has recorded.
	awaited := step.State == ticket.Attempted || step.State == ticket.Accepted
	late := step.Attempts != c.attempt || !awaited
	if late && (!done || step.Over()) {
		return
	}
	was := *step
	step.RetryAt = r.Now.Add(ticket.Backoff(step.Attempts))
	switch {
	case c.err != nil:
		c.unanswered(r, step)
		if step.Delayed() {
			failingSince(r, action)
		}
	case done && c.step.Money():
		r.Paid(action, c.n, c.receipt.Reference)
	case done:
		step.State = ticket.Succeeded
		step.Reference = c.receipt.Reference
		step.Problem = words.Plain("")
		step.RetryAt = time.Time{}
		step.FinishedAt = r.Now
	case !c.step.Money():
		toPerson(step, c.problem("The connector could not do this."))
	case c.receipt.Status == order.Pending:
		step.State = ticket.Accepted
		step.Reference = c.receipt.Reference
		step.Problem = words.Plain(c.problem(""))
	default:
		step.Reference = c.receipt.Reference
		step.Fail(c.problem("The provider reports that the refund failed."))
	}
	if repeated := step.Delayed() && !was.Problem.IsZero(); step.State != was.State && !repeated {
		r.Audit(shop.TheRuntime, "step.answered", action, string(step.State))
		r.Changes.Trace.Add(trace.Event{
			Span:   trace.Tool,
			Actor:  gate.Executor,
			Tool:   c.step.Capability,
			Status: trace.Status(step.State),
			Detail: step.Problem.String(),
		})
	}
}

func (c *call) problem(otherwise string) string {
	return db.Problem(errors.New(cmp.Or(c.receipt.Problem.String(), otherwise)))
}

// unanswered keeps asking while that is safe, and gives a person what only they can settle.
func (c *call) unanswered(r *ticket.Record, step *ticket.Step) {
	if wait, asked := connectors.Pause(c.err); asked {
		step.RetryAt = r.Now.Add(max(ticket.Backoff(step.Attempts), wait))
	}
	switch unsafe := errors.Is(c.err, errUnsafe); {
	case c.first && errors.Is(c.err, effect.ErrNotSent):
		step.State, step.Problem = ticket.Ready, words.Plain(db.Problem(c.err))
	case !c.step.Money() && (unsafe || step.Attempts >= ticket.PatientAttempts):
		problem := cmp.Or(step.Problem.String(), db.Problem(c.err))
		toPerson(step, "This may have been done already, so check before you do it: "+problem)
	case unsafe:
		step.State = ticket.Unknown
		step.Problem = words.Plain(db.Problem(c.err))
		step.RetryAt = time.Time{}
	case step.State != ticket.Accepted:
		step.State, step.Problem = ticket.Unknown, words.Plain(db.Problem(c.err))
	}
}

func toPerson(step *ticket.Step, problem string) {
	step.State = ticket.Task
	step.Problem = words.Plain(problem)
	step.RetryAt = time.Time{}
}
