package policy_test

import (
	"testing"

	"github.com/refundry/refundry/domain/policy"
)

func TestEveryReasonHasALabel(t *testing.T) {
	for _, reason := range policy.Reasons {
		if label := reason.Label(); label.String() == string(label.Code()) {
			t.Errorf("messages/reasons.yaml lacks %s", reason)
		}
	}
}

func TestAClauseThatNamesNoReasonDoesNotCoverADuplicateCharge(t *testing.T) {
	p := policy.Policy{Clauses: []policy.Clause{
		{ID: "anything"},
		{ID: "twice", When: policy.When{Reason: []policy.Reason{policy.DuplicateCharge}}},
	}}
	if clause, _ := p.MatchReason(policy.DuplicateCharge); clause.ID != "twice" {
		t.Errorf("got clause %q", clause.ID)
	}
}
