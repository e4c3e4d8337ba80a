package ui

import (
	"fmt"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/trace"
)

// VerdictWords names the gate's verdicts.
var VerdictWords = map[gate.Verdict]string{
	gate.Allow:           "Allowed",
	gate.Deny:            "Denied",
	gate.RequireApproval: "Approval required",
}

// TraceEventText puts an event in words.
func TraceEventText(e trace.Event) string {
	switch e.Span {
	case trace.Policy:
		return VerdictWords[e.Decision] + ": " + string(e.Reason)
	case trace.Model:
		round := fmt.Sprintf("%s, round %d", Sentence(e.Actor), e.Round)
		return JoinDots(round, e.Model, e.Prompt, string(e.Status), usage(e), e.Detail)
	case trace.Tool:
		return JoinDots(Sentence(e.Status), e.PolicyVersion, e.Detail)
	case trace.Run, trace.Approval, trace.Eval:
	}
	return JoinDots(Sentence(e.Status), string(e.Reason), e.Detail)
}

// IsAlarming reports whether an event failed, or was denied for a reason other than draft-only mode.
func IsAlarming(e trace.Event) bool {
	return e.Decision == gate.Deny && e.Reason != gate.InDraftOnly || e.Status == trace.Failed
}

// usage is what a call to a model took. The cost is in the currency of the operator's prices.
func usage(e trace.Event) string {
	if e.InputTokens+e.OutputTokens == 0 {
		return ""
	}
	return fmt.Sprintf("%d tokens in, %d out, cost %.4f", e.InputTokens, e.OutputTokens, float64(e.CostMicros)/1e6)
}
