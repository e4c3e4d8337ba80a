package ticket

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/refund"
)

func TestAStoredRefundOfAHiddenDutyIsHeld(t *testing.T) {
	paid := func(amounts ...refund.Amount) (payments []refund.Payment) {
		for i, amount := range amounts {
			payments = append(payments, refund.Payment{ID: refund.PaymentID(rune('a' + i)), Status: refund.Captured, Amount: amount})
		}
		return payments
	}
	for name, c := range map[string]struct {
		payments []refund.Payment
		flags    []refund.Flag
		want     HoldReason
	}{
		"one payment":                {paid(13000), nil, NoDoubleCharge},
		"a person's exception":       {paid(13000), []refund.Flag{Excepted}, ""},
		"a payment that is repeated": {paid(7000, 3000, 3000), nil, ""},
	} {
		snapshot := refund.Order{Currency: "USD", Payments: c.payments}
		snapshot.Lines = []refund.Line{{ID: "1", Title: "Coat", Quantity: 1, UnitPrice: 10000}}
		action := &Action{}
		action.Kind = Refund
		action.Flags = c.flags
		action.Facts = snapshot.Statement()
		action.Quote = refund.Quote{Overcharge: 3000, Amount: 3000}
		action.Steps = []StepArgs{{Capability: gate.IssueRefund, Payment: "a", Amount: 3000}}
		order := &Order{Snapshot: snapshot, Actions: []*Action{action}}
		if got := order.hold(action, 0); got.Reason != c.want || got.Lasts() != (c.want != "") {
			t.Errorf("%s: got %q, want %q", name, got.Reason, c.want)
		}
	}
}
