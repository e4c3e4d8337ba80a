package gate_test

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
)

func TestOnlyTheExecutorWithTheRightApprovalHasAnyEffect(t *testing.T) {
	approvers := map[gate.Capability][]gate.Role{
		"refunds.issue_refund": {"finance"}, "payments.void": {"finance"}, "logistics.intercept": {"support", "finance"},
		"orders.cancel_lines": {"support", "finance"}, "email.send_customer_message": {"support", "finance", "lead"},
	}
	for capability, roles := range approvers {
		for _, mode := range []gate.Mode{"draft_only", "approval", "auto", "", "unheard_of"} {
			for _, actor := range []gate.Actor{gate.Maker, gate.Checker, gate.Person, gate.Runtime, gate.Executor, ""} {
				for _, by := range []gate.Role{"", "support", "finance", "lead", "admin"} {
					want := false
					for _, role := range roles {
						want = want || role == by && actor == gate.Executor && (mode == "approval" || mode == "auto")
					}
					if got := (gate.Controls{Mode: mode}).Decide(gate.Request{Actor: actor, Capability: capability, ApprovedBy: by}); got.Allowed() != want {
						t.Errorf("%q using %s in %q, approved by %q: %v", actor, capability, mode, by, got)
					}
				}
			}
		}
	}
}

func TestEachDecisionGivesItsReason(t *testing.T) {
	off := func(c gate.Capability) gate.Controls {
		return gate.Controls{Mode: gate.Approval, Disabled: []gate.Capability{c}}
	}
	on := off("")
	for want, got := range map[string]gate.Decision{
		"allow same_tenant_read":          on.Decide(gate.Request{Actor: gate.Maker, Capability: gate.LookupOrder}),
		"deny agent_cannot_issue_refund":  on.Decide(gate.Request{Actor: gate.Maker, Capability: gate.IssueRefund}),
		"require_approval money_movement": on.Decide(gate.Request{Actor: gate.Runtime, Capability: gate.IssueRefund}),
		"deny unknown_capability":         on.Decide(gate.Request{Actor: gate.Executor, Capability: "refunds.everything"}),
		"deny cross_tenant_read":          on.Decide(gate.Request{Actor: gate.Person, Capability: gate.LookupOrder, OtherTenant: true}),
		"deny not_senders_order":          on.Decide(gate.Request{Actor: gate.Maker, Capability: gate.LookupOrder, OtherCustomer: true}),
		"deny not_this_actors_capability": on.Decide(gate.Request{Actor: gate.Checker, Capability: gate.CreateDraft}),
		"deny agent_disabled":             off(gate.Agent).Decide(gate.Request{Actor: gate.Maker, Capability: gate.LookupOrder}),
		"deny capability_disabled":        off(gate.IssueRefund).Decide(gate.Request{Actor: gate.Executor, Capability: gate.IssueRefund, ApprovedBy: gate.Finance}),
		"allow draft_has_no_effect":       off(gate.CreateDraft).Decide(gate.Request{Actor: gate.Person, Capability: gate.CreateDraft}),
	} {
		if string(got.Verdict)+" "+string(got.Reason) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestAHaltedShopRunsNoApprovedEffect(t *testing.T) {
	halted := gate.Controls{Mode: gate.Auto, Halted: true}
	if got := halted.Decide(gate.Request{Actor: gate.Executor, Capability: gate.IssueRefund, ApprovedBy: gate.Finance}); got.Allowed() || got.Reason != gate.AfterRestore {
		t.Errorf("got %v", got)
	}
}
