package payments

import (
	"testing"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func TestARefundMarkedAsFailedThatTheProviderThenPaysIsNotOwed(t *testing.T) {
	d := newTrial(t, connectStripe, oneItem.order(t))
	d.Next(StayPending)
	action := d.tk.Approve().Load().PaymentAction()
	task := desk.Task{Ticket: d.tk.ID, Action: action.ID}
	d.Do(d.Finance.RecordFailed(t.Context(), task, "The customer has seen nothing."))
	d.Settle(order.Succeeded)
	d.hear()
	if d.listable() {
		t.Errorf("finance is told to pay what Stripe has paid, and reconciliation lists %v", d.tk.Load().Order.Differences())
	}
	d.stands(10500, 0, 4500)
}

func TestARefundPaidBothByTheProviderAndByHandIsADifference(t *testing.T) {
	d := newTrial(t, connectStripe, oneItem.order(t))
	gateway := d.Provider.(atStripe)
	d.Next(StayPending)
	task := desk.Task{Ticket: d.tk.ID, Action: d.tk.Approve().Load().PaymentAction().ID}
	d.Do(d.Finance.RecordFailed(t.Context(), task, "The customer has seen nothing."))
	d.Must(d.Finance.Claim(t.Context(), task, "0"))
	d.Settle(order.Succeeded)
	gateway.Answer("succeeded")
	gateway.RefundInDashboard("1", 4500)
	d.Do(d.Finance.RecordPaid(t.Context(), task, "re_2", false))
	d.hear()
	if differences := d.tk.Load().Order.Differences(); d.refundedInAll() != 9000 || len(differences) == 0 {
		t.Errorf("Stripe has paid %v, the desk counts %d, and reconciliation lists %v", d.Paid(), d.refundedInAll(), differences)
	}
}
