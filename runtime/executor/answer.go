package executor

import (
	"time"

	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
	"github.com/refundry/refundry/runtime/trace"
)

// backoff doubles from 2 s to about 17 minutes. Asking never stops, so an outage loses nothing.
func backoff(attempts int) time.Duration { return time.Second << min(attempts, 10) }

// record notes a call's answer on its step.
func (c *call) record(r *ticket.Record) {
	action := r.Action(c.action)
	step := &action.Progress[c.step]
	paid := c.err == nil && c.receipt.Status == refund.Succeeded
	// An answer that arrives after its lease counts only if it is news of a payment that nobody has recorded.
	if late := step.Attempts != c.attempt || step.State != ticket.Attempted && step.State != ticket.Accepted; late && (!paid || step.Over()) {
		return
	}
	was := step.State
	step.RetryAt = r.Now.Add(backoff(step.Attempts))
	switch {
	case c.err != nil && was == ticket.Accepted:
	case c.err != nil:
		step.State, step.Problem = ticket.Unknown, trace.Redact(c.err.Error())
	case paid:
		r.Paid(action, c.step, c.receipt.ID)
	case c.receipt.Status == refund.Pending:
		step.State, step.Reference, step.Problem = ticket.Accepted, c.receipt.ID, ""
	default:
		step.Reference = c.receipt.ID
		step.Fail("The provider reports that the refund failed.")
	}
	if step.State != was {
		r.Audit(ticket.TheRuntime, "step.answered", action, string(step.State))
		r.Changes.Trace.Add(trace.Event{Span: trace.Tool, Actor: gate.Executor, Tool: gate.IssueRefund, Status: trace.Status(step.State), Detail: step.Problem})
	}
}
