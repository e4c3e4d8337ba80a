package ticket

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
)

func TestAStoredRefundOfAHiddenDutyIsHeld(t *testing.T) {
	paid := func(amounts ...money.Amount) (payments []order.Payment) {
		for i, amount := range amounts {
			payments = append(payments, order.Payment{ID: order.PaymentID(rune('a' + i)), Status: order.Captured, Amount: amount})
		}
		return payments
	}
	for name, c := range map[string]struct {
		payments []order.Payment
		flags    []quote.Flag
		want     HoldReason
	}{
		"one payment":                {paid(13000), nil, NoDoubleCharge},
		"a person's exception":       {paid(13000), []quote.Flag{Excepted}, ""},
		"a payment that is repeated": {paid(7000, 3000, 3000), nil, ""},
	} {
		snapshot := order.Order{Currency: "USD", Payments: c.payments}
		snapshot.Lines = []order.Line{{ID: "1", Title: "Coat", Quantity: 1, UnitPrice: 10000}}
		action := &Action{}
		action.Kind = Refund
		action.Flags = c.flags
		action.Facts = snapshot.Statement()
		action.Quote = quote.Quote{Sums: quote.Sums{Overcharge: 3000, Amount: 3000}}
		action.Steps = []StepArgs{{Capability: gate.IssueRefund, Payment: "a", Amount: 3000}}
		order := &Order{Snapshot: snapshot, Actions: []*Action{action}}
		if got := order.hold(action, 0); got.Reason != c.want || got.Lasts() != (c.want != "") {
			t.Errorf("%s: got %q, want %q", name, got.Reason, c.want)
		}
	}
}
