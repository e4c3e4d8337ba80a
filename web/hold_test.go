package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/e2e/shoptest"
)

func TestAHoldShowsInTheHeadlineAndTheBannerAndRemovesTheClaim(t *testing.T) {
	const claim = "Claim this payment"
	c := newConsole(t)
	payer := c.staff("payer", gate.Finance)
	c.Import(shoptest.Lamps(shoptest.Delivered))
	c.Request("T-1", policy.Damaged, order.Units{"1": 1}).Approve()
	payer.get("/tickets/T-1").is(http.StatusOK, claim)

	refunded := `"refunds": [{"id": "x", "status": "succeeded", "amount": "120.00", "lines": {"1": 2}}]`
	c.Import(shoptest.Lamps(shoptest.Delivered, refunded))
	c.Work()
	held := payer.get("/tickets/T-1").is(http.StatusOK, "On hold", "▲ Do not pay.")
	if strings.Contains(held.Body.String(), claim) {
		t.Error("a payment that is on hold can be claimed")
	}
}
