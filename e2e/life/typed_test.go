package life

import (
	"slices"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

var bothLamps = order.Units{"1": 2}

// withdrawLast has the lead withdraw the latest typed fact that stands.
func withdrawLast(s *shoptest.Shop, tk *shoptest.Ticket) {
	s.Helper()
	for _, fact := range slices.Backward(tk.Load().Order.Typed()) {
		if fact.Stands() {
			s.Do(s.Lead.Withdraw(s.Context(), tk.Ref, fact.ID, "Mistyped."))
			return
		}
	}
	s.Fatal("no typed fact stands")
}

func TestAMistypedReturnIsWithdrawnWithItsHistoryAndRecordedAgain(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := awaitingReturn(s, bothLamps)
	s.Do(s.Support.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: bothLamps}))
	wrong := tk.Offers("114.00")
	s.Refused(s.Support.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: lamp}), fault.Invalid, "withdraw")
	id := tk.Load().Order.Typed()[0].ID
	s.Refused(s.Lead.Withdraw(t.Context(), tk.Ref, id, " "), fault.Invalid, "reason")

	withdrawLast(s, tk)
	r := tk.Is(ticket.Waiting, ticket.ForReturn)
	if status := r.Action(wrong.ID).Approval.Status; status != ticket.Voided {
		t.Errorf("the approval of 114.00 is %s", status)
	}
	fact := r.Order.Typed()[0]
	if fact.Entered.By != string(s.Support.By.ID) || fact.Withdrawn.By != string(s.Lead.By.ID) {
		t.Errorf("it was entered by %q and withdrawn by %q", fact.Entered.By, fact.Withdrawn.By)
	}
	if !r.HadAHand(s.Lead.By.ID) {
		t.Error("whoever withdrew the fact may approve the money")
	}
	audited, err := db.Get(t.Context(), s.DB, s.ID, func(tx *db.Tx) ([]string, error) {
		return db.Column[string](tx, `SELECT actor FROM audit WHERE event = 'fact.withdrawn' AND before LIKE '%2 × Desk Lamp%'`)
	})
	if s.Must(err); !slices.Equal(audited, []string{string(s.Lead.By.ID)}) {
		t.Errorf("the audit record has %q", audited)
	}
	s.Refused(s.Lead.Withdraw(t.Context(), tk.Ref, id, "Again."), fault.Conflict, "withdrawn already")

	s.Do(s.Support.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: lamp}))
	tk.Offers("54.00")
}

func TestACountThatWasTooLowIsRaisedAndTheAmountFollows(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := awaitingReturn(s, bothLamps)
	s.Do(s.Support.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: lamp}))
	tk.Offers("54.00")
	s.Refused(s.Support.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: lamp}), fault.Conflict, "changes nothing")
	s.Do(s.Support.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: bothLamps}))
	tk.Offers("114.00")
}

func TestARejectionCanBeWithdrawnOrOverturned(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := awaitingReturn(s, scarf)
	rejected := desk.Parcel{Rejected: scarf, Reason: "Worn."}
	s.Do(s.Support.RecordReturn(t.Context(), tk.Ref, rejected))
	withdrawLast(s, tk)
	tk.Is(ticket.Waiting, ticket.ForReturn)

	s.Do(s.Support.RecordReturn(t.Context(), tk.Ref, rejected))
	s.Do(s.Support.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: scarf}))
	tk.Offers("34.00")
}

func TestWithdrawingAnOutsideRefundBringsBackTheRequestThatItAnswered(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, scarf)
	s.Do(s.Support.RecordRefund(t.Context(), tk.Ref, "pay_1", 4000, order.Purpose{Lines: scarf}, order.RouteShop))
	tk.Approve().Complete(gate.SendMessage).Is(ticket.Done, ticket.Answered)
	withdrawLast(s, tk)
	tk.Offers("40.00")
}

func TestWithdrawingAReturnDoesNotMakeWhatWePaidRefundable(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	paid := awaitingReturn(s, scarf)
	s.Do(s.Support.RecordReturn(t.Context(), paid.Ref, desk.Parcel{Received: scarf}))
	paid.Approve()
	withdrawLast(s, paid)
	if again := s.Request("T-2", policy.Damaged, scarf); again.Pending().Notice != notice.Status {
		t.Errorf("the scarf is offered again: %+v", again.Pending().Quote)
	}
	ledger.Expect(t, "34.00")
}

func TestWithdrawingAnOutsideRefundLeavesTheSourcesReportOfIt(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, lamp)
	s.Do(s.Support.RecordRefund(t.Context(), tk.Ref, "pay_1", 6000, order.Purpose{Lines: lamp}, order.RouteShop))
	s.Import(shoptest.Lamps(shoptest.Delivered, `"refunds": [{"id": "x", "status": "succeeded", "amount": "60.00"}]`))
	withdrawLast(s, tk)
	r := tk.Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedRefund))
	if got := r.Order.Merged().Balance().Refunded; got != 6000 {
		t.Errorf("%d is refunded, want 60.00", got)
	}
}

func TestAnExplanationCanBeWithdrawnAndGivenAgain(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered, `"refunds": [{"id": "x", "status": "succeeded", "amount": "40.00"}]`)
	tk := s.Request("T-1", policy.Damaged, scarf)
	s.Do(s.Support.ExplainRefund(t.Context(), tk.Ref, "x", order.Purpose{Goodwill: true}))
	tk.Offers("40.00")
	withdrawLast(s, tk)
	tk.Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedRefund))
	s.Do(s.Support.ExplainRefund(t.Context(), tk.Ref, "x", order.Purpose{Lines: scarf}))
	if kind := tk.Pending().Notice; kind != notice.Status {
		t.Errorf("it asks for %q, want a status notice", kind)
	}
}

func TestADenialThatRestedOnAMistypedDeliveryDateIsInvestigatedAgain(t *testing.T) {
	s, _ := payingShop(t, `"placed_at": "2026-02-01T00:00:00Z"`,
		`"shipments": [{"id": "shp_1", "status": "shipped", "lines": {"1": 2, "2": 1}}]`)
	tk := s.Request("T-1", policy.ChangedMind, lamp)
	delivered := order.Shipment{ID: "shp_1", Status: order.Delivered, DeliveredAt: shoptest.Start.Add(-30 * day)}
	s.Do(s.Support.RecordShipment(t.Context(), tk.Ref, delivered))
	tk.Approve().Complete(gate.SendMessage).Is(ticket.Done, ticket.Denied)
	withdrawLast(s, tk)
	tk.Is(ticket.NeedsPerson, ticket.Why(quote.DeliveryUnknown))
	delivered.DeliveredAt = shoptest.Start.Add(-3 * day)
	s.Do(s.Support.RecordShipment(t.Context(), tk.Ref, delivered))
	says(t, tk.Pending(), "Please send back 1 × Desk Lamp")
}

func TestWithdrawingThatADisputeWasWonBringsTheDisputeBack(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, scarf)
	s.Do(s.Support.RecordPayment(t.Context(), tk.Ref, "pay_1", order.Disputed))
	s.Do(s.Support.RecordPayment(t.Context(), tk.Ref, "pay_1", order.Captured))
	tk.Offers("40.00")
	withdrawLast(s, tk)
	tk.Is(ticket.NeedsPerson, ticket.Why(quote.PaymentDisputed))
	withdrawLast(s, tk)
	tk.Offers("40.00")
}
