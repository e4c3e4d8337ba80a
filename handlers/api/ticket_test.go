package api

import (
	"slices"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ticket"
)

func TestARefundsReferencesAreThoseOfItsMoneyAlone(t *testing.T) {
	var action ticket.Action
	for capability, reference := range map[gate.Capability]string{gate.CancelLines: "restocked", gate.IssueRefund: "re_1", gate.SendMessage: "Zendesk ticket 1"} {
		action.Steps = append(action.Steps, ticket.StepArgs{Capability: capability})
		action.Progress = append(action.Progress, ticket.Step{State: ticket.Succeeded, Reference: reference})
	}
	if got := refundOf(&action, gate.IssueRefund).References; !slices.Equal(got, []string{"re_1"}) {
		t.Errorf("got %q", got)
	}
}
