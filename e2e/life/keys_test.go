package life

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/webhook"
)

func TestACopyOfTheDatabaseThatReplaysATicketPaysNothingNew(t *testing.T) {
	original, ledger := payingShop(t, shoptest.Delivered)
	copied := shoptest.New(t)
	copied.Import(shoptest.Lamps(shoptest.Delivered))
	copied.Set(webhook.Payments, connectors.Values{"url": ledger.URL, "secret": shoptest.Secret})

	original.Request("T-1", policy.Damaged, lamp).Approve()
	// In the copy the ticket has another id, and its first request is voided.
	replayed := copied.Request("T-again", policy.Damaged, lamp)
	copied.Do(copied.Support.Rerun(t.Context(), replayed.Ref))
	if paid := replayed.Approve().Load().PaymentAction(); paid.Progress[0].Reference != "led_1" {
		t.Errorf("the copy recorded %q, want the original's refund", paid.Progress[0].Reference)
	}
	ledger.Expect(t, "60.00")
}

func TestEqualRefundsThatAreEachApprovedAreEachPaid(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	s.Request("T-1", policy.Damaged, lamp).Approve()
	s.Request("T-2", policy.Damaged, lamp).Approve()

	other := s.Neighbour(shop.Tenant{ID: "other"})
	other.Import(shoptest.Lamps(shoptest.Delivered))
	other.Set(webhook.Payments, connectors.Values{"url": ledger.URL, "secret": shoptest.Secret})
	other.Request("T-1", policy.Damaged, lamp).Approve()
	ledger.Expect(t, "60.00", "60.00", "60.00")
}

func TestARefundThatFailedAndIsAskedForAgainHasANewKey(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	ledger.Answer("failed")
	tk := s.Request("T-1", policy.Damaged, lamp).Approve()
	s.Do(s.Finance.GiveUp(t.Context(), tk.Task(gate.IssueRefund), "The card was closed."))
	ledger.Answer("succeeded")
	s.Do(s.Support.Rerun(t.Context(), tk.Ref))
	if status := tk.Approve().Load().PaymentAction().PaymentStatus(); status != ticket.Succeeded {
		t.Errorf("the second try is %s", status)
	}
	ledger.Expect(t, "60.00", "60.00")
}
