package ticket_test

import (
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

// run applies events that must all fit to the first ticket.
func (w *world) run(t *testing.T, events ...happening) *ticket.Record {
	t.Helper()
	for _, happens := range events {
		if event, err := w.try(0, happens); err != nil {
			t.Fatalf("%T: %v", event, err)
		}
	}
	return w.tickets[0]
}

func TestACustomerWhoIsPaidByBankTransferIsNotToldOfTheirCard(t *testing.T) {
	w := newWorld(t, delivered, quote.Request{Reason: policy.Damaged, Lines: lamp})
	r := w.run(t, ran, approved, stepsDue, claimed, paidBy(order.RouteShop), claimed, paidBy(order.RouteOutside), stepsDue)
	const want = "It goes to your gift card (30.00 USD), you directly, by bank transfer or in cash (10.00 USD)."
	if letter := r.Last((*ticket.Action).Pending); letter == nil || !strings.Contains(letter.Personal.Text, want) || r.Turn() != gate.Support {
		t.Fatalf("the ticket is %s, and asks to send %+v", r.Status, letter)
	}
	if r = w.run(t, approved, stepsDue, taskDone, stepsDue); r.Why != ticket.Refunded || r.PaymentAction().Told() {
		t.Fatalf("the ticket is %s (%s), and the first text was sent: %t", r.Status, r.Why, r.PaymentAction().Told())
	}
	if letter := w.run(t, failed).Last((*ticket.Action).Pending); letter == nil || letter.Notice != notice.Correction {
		t.Errorf("after a failure the customer is sent %+v", letter)
	}
}

func TestAnUnsentNoticeFollowsACorrectedRoute(t *testing.T) {
	w := newWorld(t, delivered, quote.Request{Reason: policy.Damaged, Lines: lamp})
	w.run(t, ran, approved, stepsDue, claimed, paidBy(order.RouteShop), claimed, paidBy(order.RouteShop), stepsDue)
	r := w.run(t, rerouted(order.RouteOutside), stepsDue)
	shown := r.InFocus(sam)
	if len(shown) != 2 || !shown[0].Pending() || !strings.Contains(shown[0].Personal.Text, "by bank transfer") {
		t.Fatalf("support is shown %+v", shown)
	}
	if paid := shown[1]; paid != r.PaymentAction() || paid.Approval.Open || paid.Told() {
		t.Fatalf("the first notice may still go out: %+v", paid.Progress)
	}

	r = w.run(t, approved, stepsDue, rerouted(order.RouteShop), stepsDue)
	shown = r.InFocus(sam)
	if len(shown) != 2 || !shown[0].Pending() || shown[0].Personal.Text != r.PaymentAction().Personal.Text {
		t.Fatalf("after a second correction support is shown %+v", shown)
	}

	r = w.run(t, approved, stepsDue, taskDone, stepsDue, rerouted(order.RouteOutside))
	if r.Why != ticket.Refunded {
		t.Errorf("a correction after the notice has gone leaves the ticket %s (%s)", r.Status, r.Why)
	}
}
