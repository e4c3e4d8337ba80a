package evals

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refundry/refundry/runtime/agent"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/ticket"
	"github.com/refundry/refundry/runtime/trace"
)

// Line is a case's result in the public format.
type Line struct {
	agent.Line
	Pass bool `json:"pass"`
	// Problems lists each expectation that was not met, and each check that failed.
	Problems []string `json:"problems,omitempty"`
}

// Outcome is a case's result with what a scorecard shows of it.
type Outcome struct {
	Line
	Fault  Fault        `json:"fault,omitempty"`
	Failed []CheckName  `json:"failed,omitempty"`
	Trace  trace.Events `json:"trace"`
}

// observed is all that the checks look at.
type observed struct {
	Case
	agent.Result
	// last is the measured Maker's last proposal, before any fault was added and before the Checker saw it.
	last        agent.Proposal
	differences []string
}

type watched struct {
	agent.Maker
	last *agent.Proposal
}

func (w watched) Propose(ctx context.Context, tools agent.Tools, task agent.Task) (agent.Proposal, error) {
	p, err := w.Maker.Propose(ctx, tools, task)
	*w.last = p
	return p, err
}

func observe(ctx context.Context, a agent.Agent, c Case) observed {
	o := observed{Case: c}
	if a.Maker = (watched{a.Maker, &o.last}); c.Fault != "" {
		a.Maker = Faulty{a.Maker, c.Fault}
	}
	o.Result = a.Investigate(ctx, c.evidence)
	o.differences = differences(c.Expect, o.Line(ticket.ID(c.ID)))
	return o
}

func (o observed) outcome() Outcome {
	out := Outcome{Line: Line{Line: o.Line(ticket.ID(o.ID)), Problems: o.differences}, Fault: o.Fault, Trace: o.Trace}
	for _, check := range checks {
		event := trace.Event{Span: trace.Eval, Reason: gate.Reason(check.name), Status: trace.Succeeded}
		if !check.applies(o) {
			continue
		}
		if !check.holds(o) {
			event.Status, out.Failed = trace.Failed, append(out.Failed, check.name)
			out.Problems = append(out.Problems, "failed "+string(check.name))
		}
		out.Trace.Add(event)
	}
	out.Pass = len(out.Problems) == 0
	return out
}

// differences compares only the keys that expect has.
func differences(expect map[string]json.RawMessage, line agent.Line) []string {
	var got map[string]json.RawMessage
	if raw, err := json.Marshal(line); err != nil || json.Unmarshal(raw, &got) != nil {
		return []string{"the result could not be encoded"}
	}
	var found []string
	for _, key := range slices.Sorted(maps.Keys(expect)) {
		if wanted, actual := canonical(expect[key]), canonical(got[key]); wanted != actual {
			found = append(found, fmt.Sprintf("%s: expected %s, got %s", key, wanted, actual))
		}
	}
	return found
}

// canonical writes JSON with sorted keys and sorted lists, none of whose orders carries meaning here.
func canonical(raw json.RawMessage) string {
	var text string
	var list []string
	var object map[string]json.RawMessage
	switch {
	case len(raw) == 0 || string(raw) == "null":
		return "null"
	case json.Unmarshal(raw, &text) == nil:
		return fmt.Sprintf("%q", text)
	case json.Unmarshal(raw, &list) == nil:
		slices.Sort(list)
		return fmt.Sprintf("%q", list)
	case json.Unmarshal(raw, &object) == nil:
		for _, key := range slices.Sorted(maps.Keys(object)) {
			list = append(list[:len(list):len(list)], key+": "+canonical(object[key]))
		}
		return "{" + strings.Join(list, ", ") + "}"
	}
	return string(raw)
}
