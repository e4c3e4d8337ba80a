package order_test

import (
	"testing"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

func TestARefundListedWithoutItsPaymentStandsWholeOnOne(t *testing.T) {
	o := quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "100.00")+`], "payments": [
		{"id": "card", "method": "card", "status": "captured", "amount": "70.00"},
		{"id": "gift", "method": "gift_card", "status": "captured", "amount": "30.00"}]`)
	for amount, want := range map[money.Amount]order.PaymentID{30_00: "gift", 50_00: "card", 90_00: "card"} {
		if got := o.Place(amount, nil); got != want {
			t.Errorf("%d stands on %s, want %s", amount, got, want)
		}
	}
	reported := []order.Refund{{Payment: "gift", Amount: 50_00}}
	if got := o.Place(50_00, reported); got != "gift" {
		t.Errorf("a refund that a reported row may hold stands on %s", got)
	}
}
