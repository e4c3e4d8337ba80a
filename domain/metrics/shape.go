package metrics

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/trace"
)

// Call is a capability and the gate's decision on it, as in "refunds.issue_refund deny". Either may be empty.
type Call string

// CallOf makes the Call of a tool and a decision.
func CallOf(tool gate.Capability, decision gate.Verdict) Call {
	return Call(string(tool) + " " + string(decision))
}

// TraceSummary is the part of a trace that can be searched. Many traces have the same one, so it is stored once.
type TraceSummary struct {
	StopReason agent.StopReason `json:"stop_reason,omitempty"`
	Calls      []Call           `json:"calls,omitempty"`
}

func shapeOf(events trace.Events) (s TraceSummary) {
	for _, e := range events {
		switch e.Span {
		case trace.Run:
			s.StopReason = agent.StopReason(e.Status)
		case trace.Policy, trace.Approval:
			if call := CallOf(e.Tool, e.Decision); call != " " && !slices.Contains(s.Calls, call) {
				s.Calls = append(s.Calls, call)
			}
		case trace.Tool, trace.Model, trace.Eval: // the gate decides on a tool before its span
		}
	}
	return s
}

// With adds a later part of the same trace.
func (s TraceSummary) With(part TraceSummary) TraceSummary {
	calls := slices.Concat(s.Calls, part.Calls)
	slices.Sort(calls)
	return TraceSummary{cmp.Or(s.StopReason, part.StopReason), slices.Compact(calls)}
}

// ID is the same for equal shapes.
func (s TraceSummary) ID() int64 {
	sum := sha256.Sum256(fmt.Append(nil, s.StopReason, s.Calls))
	return int64(binary.BigEndian.Uint64(sum[:]))
}
