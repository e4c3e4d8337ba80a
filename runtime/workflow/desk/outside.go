package desk

import (
	"context"
	"errors"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
	"github.com/refundry/refundry/domain/words"
)

// Look lets the person's outside agent use the Maker's tools on one ticket.
func (d Desk) Look(ctx context.Context, id ticket.ID, read func(*ticket.Record, agent.Tools) error) error {
	return d.outside(ctx, id, func(c lockedTicket, evidence agent.Evidence) (agent.Result, error) {
		return evidence.Look(func(tools agent.Tools) error { return read(c.Record, tools) })
	})
}

// Tried is the rule checks' word on an outside agent's claim.
type Tried struct {
	agent.Result
	// Problems are the Checker's objections. With any, the ticket stays as it was.
	Problems   []string
	RoundsLeft int
}

// DraftOutside puts an outside agent's claim to the rule checks. One that passes runs as the Maker's, like any other.
func (d Desk) DraftOutside(ctx context.Context, id ticket.ID, claim agent.Claim) (tried Tried, err error) {
	err = d.outside(ctx, id, func(c lockedTicket, evidence agent.Evidence) (agent.Result, error) {
		if err := c.Allows().OutsideDraft(); err != nil {
			return agent.Result{}, err
		}
		if c.Handling.Outside.Rounds >= agent.MaxRounds {
			return agent.Result{}, fault.Conflict.Errorf("The ticket has had its %d rounds. "+
				"A person must have it investigated again first.", agent.MaxRounds)
		}
		result := evidence.Try(ctx, claim)
		if len(result.Rounds) == 0 {
			return result, fault.Conflict.Errorf("%s", result.Detail)
		}
		problems := result.Rounds[0].Problems
		tried = Tried{result, words.Strings(problems), agent.MaxRounds - c.Handling.Outside.Rounds - 1}
		drafted := ticket.OutsideDrafted{Reading: claim.OutsideReading, Passed: len(problems) == 0}
		drafted.Reading.Order = result.Proposal.Order
		drafted.Reading.By = d.By.ID
		if drafted.Passed {
			result = agent.Result{} // the run that follows has a trace of its own
		}
		return result, c.Apply(drafted)
	})
	return tried, err
}

// outside makes one call for an outside agent. Its trace, and any incident, are kept even when it is refused.
func (d Desk) outside(
	ctx context.Context, id ticket.ID, call func(lockedTicket, agent.Evidence) (agent.Result, error),
) error {
	var refusal error
	err := d.change(ctx, Ref{ID: id}, []gate.Role{gate.Support}, func(c lockedTicket) error {
		if err := c.Allows().OutsideCall(); err != nil {
			return err
		}
		evidence, err := c.evidence()
		if err != nil {
			return err
		}
		var result agent.Result
		result, refusal = call(c, evidence)
		if err := c.Apply(ticket.OutsideCalled{Trace: traceOfCall(result)}); err != nil {
			return err
		}
		return c.tx.Incidents.Open(c.tx.Incidents.Of(evidence, result))
	})
	if err != nil {
		return err
	}
	if denial, denied := errors.AsType[*agent.Denial](refusal); denied {
		return fault.Forbidden.Errorf("%s", denial.Detail)
	}
	return refusal
}

// traceOfCall is what a call adds to the trace of the ticket's last run, under a line that says where it came from.
func traceOfCall(result agent.Result) trace.Events {
	steps := slices.DeleteFunc(slices.Clone(result.Trace), func(e trace.Event) bool { return e.Span == trace.Run })
	if len(steps) == 0 {
		return nil
	}
	var events trace.Events
	events.Add(trace.Event{
		Span:   trace.Model,
		Actor:  gate.Maker,
		Prompt: agent.OutsideMaker,
		Status: trace.Succeeded,
		Detail: "a call from outside",
	})
	return append(events, steps...)
}

// evidence is what a run on the ticket would know now.
func (c lockedTicket) evidence() (agent.Evidence, error) {
	records, err := c.tx.Tickets.Alone(db.ForReading, []ticket.ID{c.Ticket.ID})
	if err != nil {
		return agent.Evidence{}, err
	}
	all, _, err := c.tx.Runs.Evidence(records)
	if err != nil {
		return agent.Evidence{}, err
	}
	all[0].Skill, err = c.tx.Policies.Skill(c.NextRun().Policy())
	return all[0], err
}
