package refund_test

import (
	"testing"

	"github.com/refundry/refundry/domain/refund"
)

func TestARefundThatBothSourceAndProviderReportCountsOnceIfAPersonSaysSo(t *testing.T) {
	total := func(amount string) string {
		return `{"id": "total", "status": "succeeded", "amount": "` + amount + `"}`
	}
	at := func(id refund.RefundID, amount refund.Amount, status refund.RefundStatus) refund.Refund {
		return refund.Refund{ID: id, Payment: "p", Status: status, Amount: amount}
	}
	for name, c := range map[string]struct {
		source                string
		provider              []refund.Refund
		refunded, unexplained refund.Amount
		doubts                int
	}{
		"only the provider knows":  {``, []refund.Refund{at("re_1", 4500, refund.Succeeded)}, 4500, 4500, 0},
		"both know":                {total("45.00"), []refund.Refund{at("re_1", 2000, refund.Succeeded), at("re_2", 2500, refund.Pending)}, 4500, 4500, 2},
		"the provider knows more":  {total("20.00"), []refund.Refund{at("re_1", 2000, refund.Succeeded), at("re_2", 2500, refund.Succeeded)}, 4500, 4500, 1},
		"the source knows more":    {total("50.00"), []refund.Refund{at("re_1", 2000, refund.Succeeded)}, 5000, 5000, 1},
		"one failed":               {``, []refund.Refund{at("re_1", 2000, refund.Failed)}, 0, 0, 0},
		"the source says what for": {`{"id": "x", "status": "succeeded", "amount": "30.00", "lines": {"1": 1}}`, []refund.Refund{at("re_1", 3000, refund.Succeeded)}, 3000, 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			facts := refund.Facts{Provided: provides(c.provider...)}
			wantRefunded(t, confirmed(t, c.doubts, withRefunds(t, c.source), facts, nil), c.refunded, c.unexplained)
		})
	}
}

func TestAnEnteredDeliveryOutlivesTheSourcesOwnParcel(t *testing.T) {
	facts := refund.Facts{Shipments: []refund.Shipment{{ID: "entered", Status: refund.Delivered, Lines: refund.Units{"1": 1}, DeliveredAt: asked}}}
	for shipments, want := range map[string]refund.ShipmentStatus{
		`{"id": "a", "status": "shipped", "shipped_at": "2026-03-01T00:00:00Z", "lines": {"1": 1}}`: refund.Delivered,
		// Nothing says that it was this parcel.
		`{"id": "a", "status": "shipped", "shipped_at": "2026-03-01T00:00:00Z", "lines": {"1": 1, "2": 1}}`: refund.Shipped,
	} {
		source := order(t, "USD", `"lines": [`+line("1", 1, "30.00")+","+line("2", 1, "90.00")+"],"+paid("120.00")+`, "shipments": [`+shipments+`]`)
		if got := refund.Merge(source, facts, nil).Shipments; len(got) != 1 || got[0].Status != want {
			t.Errorf("%s: got %v, want one parcel that is %s", shipments, got, want)
		}
	}
}
