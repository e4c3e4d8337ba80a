package ticket_test

import (
	"testing"
	"time"

	"github.com/refundry/refundry/domain/ticket"
)

func TestATicketsRowWaitsForTheAnswerOnlyIfTheSweepWouldStillFindIt(t *testing.T) {
	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		change func(was *ticket.State, step *ticket.Step)
		waits  bool
	}{
		"only the attempt":        {func(*ticket.State, *ticket.Step) {}, true},
		"no call under way":       {func(_ *ticket.State, step *ticket.Step) { step.State = ticket.Task }, false},
		"stored with no due time": {func(was *ticket.State, _ *ticket.Step) { was.DueAt = time.Time{} }, false},
		"stored as due too late":  {func(was *ticket.State, _ *ticket.Step) { was.DueAt = now.Add(time.Hour) }, false},
		"anything else changed":   {func(was *ticket.State, _ *ticket.Step) { was.Handling.Unread = true }, false},
	} {
		action := &ticket.Action{Args: ticket.Args{Steps: make([]ticket.StepArgs, 1)}, Progress: []ticket.Step{{State: ticket.Attempted}}}
		r := ticket.Record{Now: now, Actions: []*ticket.Action{action}, State: ticket.State{Status: ticket.Executing, Revision: 4, DueAt: now.Add(ticket.Lease)}}
		was := ticket.State{Status: ticket.Executing, Revision: 3, DueAt: now.Add(time.Second)}
		if c.change(&was, &action.Progress[0]); r.OnlyAttempted(was) != c.waits {
			t.Errorf("%s: the row waits is %t", name, !c.waits)
		}
	}
}
