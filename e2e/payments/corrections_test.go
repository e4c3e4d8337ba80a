package payments

import (
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/mail"
	"github.com/refundry/refundry/runtime/connectors/mail/mailtest"
	"github.com/refundry/refundry/runtime/connectors/zendesk"
	"github.com/refundry/refundry/runtime/connectors/zendesk/zendesktest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func TestAZendeskCustomerIsToldAgainOnceAFailedRefundIsPaid(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	s.Import(shoptest.Lamps(shoptest.Delivered))
	s.Connect()
	account := zendesktest.New(t, s.DB.Clock)
	s.Set(zendesk.Kind, account.Values)
	id := account.Open(zendesktest.Ana, "One of the desk lamps in order #1001 arrived broken. Please refund it.")
	s.Pass(2 * time.Minute)
	ids, err := db.Get(t.Context(), s.DB, s.ID, func(tx *db.Tx) ([]ticket.ID, error) { return db.Column[ticket.ID](tx, `SELECT id FROM tickets`) })
	s.Must(err)
	tk := s.Ticket(ids[0]).Approve()
	task := desk.Task{Ticket: tk.ID, Action: tk.Load().PaymentAction().ID}
	s.Do(s.Finance.RecordFailed(t.Context(), task, "The card is closed."))
	tk.Approve()
	s.Must(s.Finance.Claim(t.Context(), task, "0"))
	s.Do(s.Finance.RecordPaid(t.Context(), task, "transfer-1", false))
	tk.Is(ticket.Done, ticket.Refunded)
	if replies := account.Written(id, true); len(replies) != 3 {
		t.Errorf("got %q, want the notice, its correction and the notice again", replies)
	}
}

func TestACorrectionOutlivesTheFailureOfASecondTender(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	put(s, sale{"USD", 1, "85.00", "15.00", "100.00"}.order(t,
		`"payments": [{"id": "a", "status": "captured", "amount": "70.00"}, {"id": "b", "method": "gift_card", "status": "captured", "amount": "30.00"}]`))
	s.Connect()
	tk := s.Request("T-1", policy.Damaged, order.Units{"1": 1}).Approve().Complete(gate.SendMessage)
	action := tk.Load().PaymentAction()
	for step := range 2 {
		s.Do(s.Finance.RecordFailed(t.Context(), desk.Task{Ticket: tk.ID, Action: action.ID, Step: step}, "It bounced."))
	}
	if tk.Load().Last(func(a *ticket.Action) bool { return a.Notice == notice.Correction && a.Approval.Open }) == nil {
		t.Error("the customer was told of a refund that has wholly failed, and no correction is left")
	}
}

func TestANoticeThatMayHaveGoneIsCorrectedToo(t *testing.T) {
	d := newTrial(t, connectStripe, oneItem.order(t))
	relay := mailtest.NewRelay(t, mailtest.Security{})
	d.Set(mail.SMTP, relay.Values)
	relay.Fail(mailtest.Dot, mailtest.HangUp)
	d.tk.Approve()
	if d.wait(minutes...); len(relay.Sent()) != 1 {
		t.Fatalf("%d notices arrived", len(relay.Sent()))
	}
	d.Settle(order.Failed)
	d.hear()
	if r := d.tk.Is(ticket.NeedsPerson, ticket.RefundFailed); r.Last(func(a *ticket.Action) bool { return a.Notice == notice.Correction }) == nil {
		t.Error("the customer has the notice, and nobody is asked to correct it")
	}
}
