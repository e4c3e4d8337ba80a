// Package trace records what a run did, with nothing personal in it. It is pure, and imports only gate and personal.
package trace

import (
	"time"

	"github.com/refundry/refundry/domain/gate"
)

// ID names a trace, and the run that began it.
type ID string

// Trace is the public form of a run's events.
type Trace struct {
	ID      ID      `json:"trace_id"`
	Release string  `json:"release"`
	Events  []Event `json:"events"`
}

// Span is the kind of an event.
type Span string

// The spans.
const (
	Run      Span = "run"
	Policy   Span = "policy"
	Tool     Span = "tool"
	Model    Span = "model"
	Approval Span = "approval"
	Eval     Span = "eval"
)

// Status is how a span ended. A run gives its stop reason, and an approval its own status.
type Status string

// The statuses of tool, model and eval spans, and of an approval that nobody was asked for.
const (
	Succeeded    Status = "succeeded"
	Failed       Status = "failed"
	NotRequested Status = "not_requested"
)

// Event is one thing that happened.
type Event struct {
	Span          Span            `json:"span"`
	Actor         gate.Actor      `json:"actor,omitempty"`
	Tool          gate.Capability `json:"tool,omitempty"`
	Decision      gate.Verdict    `json:"decision,omitempty"`
	Status        Status          `json:"status,omitempty"`
	Reason        gate.Reason     `json:"reason,omitempty"`
	PolicyVersion string          `json:"policy_version,omitempty"`
	Prompt        string          `json:"prompt,omitempty"`
	Round         int             `json:"round,omitempty"`
	Detail        string          `json:"detail,omitempty"`
	Took          time.Duration   `json:"took_ns,omitempty"`
	// The rest describes one call to a model. CostMicros is in millionths of the currency of its prices.
	Model        string     `json:"model,omitempty"`
	InputTokens  int        `json:"input_tokens,omitempty"`
	OutputTokens int        `json:"output_tokens,omitempty"`
	CostMicros   int64      `json:"cost_micros,omitempty"`
	Ended        UnixMicros `json:"ended_us,omitempty"`
}

// Events is a trace being written.
type Events []Event

// Add appends an event, redacting its one field of free text.
func (e *Events) Add(event Event) {
	event.Ended = UnixMicros(time.Now().UnixMicro())
	event.Detail = Redact(event.Detail)
	*e = append(*e, event)
}

// Ask puts a request to the gate and records the decision, so that every decision is in the trace.
func (e *Events) Ask(controls gate.Controls, request gate.Request) gate.Decision {
	decision := controls.Decide(request)
	event := Event{
		Span:     Policy,
		Actor:    request.Actor,
		Tool:     request.Capability,
		Decision: decision.Verdict,
		Reason:   decision.Reason,
	}
	if decision.Reason == gate.UnknownCapability {
		// A model made this name up, so it is free text.
		event.Tool, event.Detail = "", string(request.Capability)
	}
	e.Add(event)
	return decision
}
