package policy_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/policy"
)

func FuzzAPolicyIsRefusedAtALineOrSurvivesBeingWrittenAgain(f *testing.F) {
	plain, _ := policy.Plain.Source()
	f.Add(plain)
	f.Add([]byte(`{"version": "1.10", "clauses": [{"id": "a", "text": "é: #", "then": {"outcome": "deny"}}]}`))
	f.Add([]byte(`version: v1
time_zone: Europe/Berlin
rest_days: {weekdays: [sunday], dates: [2026-12-24]}
clauses:
  - id: a
    text: |
      Two
      lines
    when: {skus: [0123], within_days: 7, past_rest_days: true}
    then: {outcome: refund, restocking_percent: 12.5, return_fee: {USD: 6.00}, refund_within: {days: 14}}
`))
	f.Fuzz(func(t *testing.T, source []byte) {
		p, err := policy.Parse(source)
		if err != nil {
			if fault.CodeOf(err) != fault.Invalid || !strings.HasPrefix(err.Error(), "line ") && len(source) <= policy.MaxPolicyBytes {
				t.Errorf("the refusal names no line: %v", err)
			}
			return
		}
		written, err := p.Source()
		if err != nil {
			t.Fatal(err)
		}
		again, err := policy.Parse(written)
		want, _ := json.Marshal(p)
		if got, _ := json.Marshal(again); !bytes.Equal(got, want) {
			t.Errorf("%s came back as %s (%v)", want, got, err)
		}
	})
}
