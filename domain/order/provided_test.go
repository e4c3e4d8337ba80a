package order_test

import (
	"testing"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

func TestARefundThatBothSourceAndProviderReportCountsOnceIfAPersonSaysSo(t *testing.T) {
	total := func(amount string) string {
		return `{"id": "total", "status": "succeeded", "amount": "` + amount + `"}`
	}
	at := func(id order.RefundID, amount money.Amount, status order.RefundStatus) order.Refund {
		return order.Refund{ID: id, Payment: "p", Status: status, Amount: amount}
	}
	for name, c := range map[string]struct {
		source                string
		provider              []order.Refund
		refunded, unexplained money.Amount
		doubts                int
	}{
		"only the provider knows":  {``, []order.Refund{at("re_1", 4500, order.Succeeded)}, 4500, 4500, 0},
		"both know":                {total("45.00"), []order.Refund{at("re_1", 2000, order.Succeeded), at("re_2", 2500, order.Pending)}, 4500, 4500, 2},
		"the provider knows more":  {total("20.00"), []order.Refund{at("re_1", 2000, order.Succeeded), at("re_2", 2500, order.Succeeded)}, 4500, 4500, 1},
		"the source knows more":    {total("50.00"), []order.Refund{at("re_1", 2000, order.Succeeded)}, 5000, 5000, 1},
		"one failed":               {``, []order.Refund{at("re_1", 2000, order.Failed)}, 0, 0, 0},
		"the source says what for": {`{"id": "x", "status": "succeeded", "amount": "30.00", "lines": {"1": 1}}`, []order.Refund{at("re_1", 3000, order.Succeeded)}, 3000, 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			facts := order.Facts{Provided: provides(c.provider...)}
			wantRefunded(t, confirmed(t, c.doubts, withRefunds(t, c.source), facts, nil), c.refunded, c.unexplained)
		})
	}
}

func TestAnEnteredDeliveryOutlivesTheSourcesOwnParcel(t *testing.T) {
	facts := order.Facts{Shipments: []order.Shipment{{ID: "entered", Status: order.Delivered, Lines: order.Units{"1": 1}, DeliveredAt: quotetest.Asked}}}
	for shipments, want := range map[string]order.ShipmentStatus{
		`{"id": "a", "status": "shipped", "shipped_at": "2026-03-01T00:00:00Z", "lines": {"1": 1}}`: order.Delivered,
		// Nothing says that it was this parcel.
		`{"id": "a", "status": "shipped", "shipped_at": "2026-03-01T00:00:00Z", "lines": {"1": 1, "2": 1}}`: order.Shipped,
	} {
		source := quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "30.00")+","+quotetest.Line("2", 1, "90.00")+"],"+quotetest.Paid("120.00")+`, "shipments": [`+shipments+`]`)
		if got := order.Merge(source, facts, nil).Shipments; len(got) != 1 || got[0].Status != want {
			t.Errorf("%s: got %v, want one parcel that is %s", shipments, got, want)
		}
	}
}
