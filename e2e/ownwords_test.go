package e2e

import (
	"testing"

	"github.com/refundry/refundry/e2e/shoptest"
)

func TestADenialWithAnAmountInItIsRefusedAndKeepsItsWords(t *testing.T) {
	t.Parallel()
	s := newShop(t, "approval").serve()
	s.post("orders", shoptest.Lamps(shoptest.Delivered))
	s.post("tickets", request("T-1", "damaged", `{"1": 1}`))
	s.untilStatus("T-1", "awaiting_approval")

	const label, reason = "The reason, which the customer will be told", "We sent you 60.00 USD last week."
	finance := s.signIn("finance")
	finance.visit("/approvals")
	finance.press("d")
	finance.fill(label, reason)
	finance.press("Control+Enter")
	finance.see("“60.00 USD” looks like an amount")
	kept, err := finance.field(label).InputValue()
	must(t, err)
	if kept != reason {
		t.Errorf("the form has %q", kept)
	}
}
