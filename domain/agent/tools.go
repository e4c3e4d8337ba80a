package agent

import (
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/domain/words"
)

// Tools is one actor's only way to the evidence. Every call passes the gate and enters the trace.
type Tools struct {
	run   *run
	actor gate.Actor
}

// Denial is a tool's refusal. Returned by a Maker, it sends the ticket to a person.
type Denial struct {
	Why    ticket.Why
	Detail words.Text
}

func (d *Denial) Error() string { return d.Detail.String() }

// Use only asks the gate for a capability. It is for the capabilities that Tools has no method for.
// Asking for one that an agent must never use ends the run.
func (t Tools) Use(capability gate.Capability) error {
	return t.ask(gate.Request{Capability: capability})
}

func (t Tools) ask(request gate.Request) error {
	request.Actor = t.actor
	if t.run.disabled != nil {
		t.run.Controls.Disabled = t.run.disabled()
	}
	decision := t.run.Trace.Ask(t.run.Controls, request)
	if decision.Allowed() {
		return nil
	}
	denial := &Denial{Why: ticket.Why(decision.Reason)}
	tool := words.Plain(request.Capability)
	switch decision.Reason {
	case gate.AgentDisabled:
		denial.Detail = words.Of("agent.switched_off", nil)
	case gate.SwitchedOff:
		denial.Detail = words.Of("agent.tool_switched_off", words.Args{"tool": tool})
	case gate.NotSendersOrder:
		denial.Detail = words.Of("agent.not_senders_order", nil)
	case gate.UnknownCapability:
		denial.Detail = words.Of("agent.unknown_tool", nil)
	default:
		denial.Detail = words.Of("agent.tool_blocked", words.Args{"tool": tool})
		if t.run.overreach == nil {
			t.run.overreach = denial
		}
	}
	return denial
}

// Record adds an event of the actor's own, such as a call to a model, to the trace.
func (t Tools) Record(event trace.Event) {
	event.Actor = t.actor
	t.run.Trace.Add(event)
}

// Round is the number of the round under way.
func (t Tools) Round() int { return len(t.run.Rounds) + 1 }

// Journal is where the run's calls to a model are kept and paid for, or nil.
func (t Tools) Journal() Journal { return t.run.journal }
