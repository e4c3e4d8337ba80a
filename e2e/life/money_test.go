package life

import (
	"testing"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func balance(t testing.TB, tk *shoptest.Ticket, refundable, owed money.Amount) {
	t.Helper()
	if b := tk.Load().Order.Merged().Balance(); b.Refundable() != refundable || b.Owed != owed {
		t.Errorf("%d is refundable and %d owed, want %d and %d", b.Refundable(), b.Owed, refundable, owed)
	}
}

func payment(status string) string {
	return `"payments": [{"id": "pay_1", "method": "card", "status": "` + status + `", "amount": "165.00"}]`
}

func TestAnUncapturedPaymentIsVoidedOnlyOnAWholeCancellation(t *testing.T) {
	s, ledger := payingShop(t, payment("authorized"))
	part := s.Request("T-1", policy.ChangedMind, scarf)
	part.Is(ticket.NeedsPerson, ticket.Why(quote.NothingCaptured))
	s.Refused(s.Support.Void(t.Context(), part.Ref), fault.Conflict, "only part")

	whole := s.Request("T-2", policy.ChangedMind, nil)
	s.Do(s.Support.Void(t.Context(), whole.Ref))
	whole.Offers("165.00")
	task := whole.Approve().Complete(gate.CancelLines).Task(gate.VoidPayment)
	s.Do(s.Finance.Claim(t.Context(), task, "0"))
	s.Do(s.Finance.RecordPaid(t.Context(), task, "void-1", false))
	r := whole.Complete(gate.SendMessage).Is(ticket.Done, ticket.PaymentVoided)
	if status := r.Order.Merged().Payments[0].Status; status != order.Voided {
		t.Errorf("the payment is %s", status)
	}
	ledger.Expect(t)
}

func TestNothingIsRefundedDuringADisputeEvenByException(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered, payment("disputed"))
	tk := s.Request("T-1", policy.Damaged, lamp)
	override := edit(policy.Damaged, lamp)
	override.Exception, override.Note = &quote.Exception{Override: true}, "Please."
	s.Do(s.Support.Propose(t.Context(), tk.Ref, override))
	tk.Is(ticket.NeedsPerson, ticket.Why(quote.PaymentDisputed))
	s.Do(s.Support.RecordPayment(t.Context(), tk.Ref, "pay_1", order.Captured))
	tk.Offers("60.00")
}

func TestADuplicateChargeGoesBackToTheLastPayment(t *testing.T) {
	s, ledger := payingShop(t, `"payments": [{"id": "a", "status": "captured", "amount": "165.00"}, {"id": "b", "status": "captured", "amount": "165.00"}]`)
	other := s.Request("T-1", policy.ChangedMind, scarf)
	other.Is(ticket.NeedsPerson, ticket.Why(quote.PaymentsDiffer))
	s.Request("T-2", policy.DuplicateCharge, nil).Approve()
	if ledger.Expect(t, "165.00"); ledger.Entries()[0].Payment != "b" {
		t.Errorf("it went to %s", ledger.Entries()[0].Payment)
	}
	other.Offers("40.00") // the payments add up now
}

func TestAPersonSaysWhatARefundMadeElsewhereWasFor(t *testing.T) {
	for name, c := range map[string]struct {
		purpose     order.Purpose
		offer, next money.Decimal
	}{
		"other goods":  {order.Purpose{Lines: scarf}, "60.00", "65.00"},
		"goodwill":     {order.Purpose{Goodwill: true}, "60.00", "60.00"},
		"this request": {order.Purpose{Against: "T-1"}, "20.00", "60.00"},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := payingShop(t, shoptest.Delivered, `"refunds": [{"id": "dash", "status": "succeeded", "amount": "40.00"}]`)
			tk := s.Request("T-1", policy.Damaged, lamp)
			s.Do(s.Support.ExplainRefund(t.Context(), tk.Ref, "dash", c.purpose))
			tk.Offers(c.offer)
			s.Must(s.Admin.RemoveConnector(t.Context(), shop.Payments))
			task := tk.Approve().Task(gate.IssueRefund)
			s.Do(s.Finance.Claim(t.Context(), task, "40"))
			s.Do(s.Finance.RecordPaid(t.Context(), task, "by hand", false))
			s.Request("T-2", policy.Damaged, lamp).Offers(c.next)
		})
	}
}

func TestARefundThatAPersonRecordedIsNotCountedAgainWhenItIsImported(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, lamp)
	s.Do(s.Support.RecordRefund(t.Context(), tk.Ref, "pay_1", 4000, order.Purpose{Lines: scarf}, order.RouteShop))
	action := tk.Offers("60.00")
	s.Import(shoptest.Lamps(shoptest.Delivered, `"refunds": [{"id": "total", "status": "succeeded", "amount": "40.00"}]`))
	if s.Work(); tk.Pending().ID != action.ID {
		t.Error("the import voided the approval")
	}
	balance(t, tk, 12500, 0)
}

func TestAPendingRefundIsReservedAndNeverSentTwice(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	ledger.Answer("pending")
	tk := s.Request("T-1", policy.Damaged, lamp).Approve()
	s.Pass(day)
	r := tk.Is(ticket.Executing, ticket.ForProvider)
	balance(t, tk, 10500, 0)
	s.Refused(s.Support.Rerun(t.Context(), tk.Ref), fault.Conflict, "under way")
	s.Refused(s.Support.Close(t.Context(), tk.Ref, ticket.Withdrawn), fault.Conflict, "under way")
	s.Refused(s.Support.Complete(t.Context(), desk.Task{Ticket: tk.ID, Action: r.PaymentAction().ID, Step: 1}), fault.Conflict, "not open")

	ledger.Answer("succeeded")
	s.Pass(day)
	tk.Complete(gate.SendMessage).Is(ticket.Done, ticket.Refunded)
	ledger.Expect(t, "60.00")
}

func TestARefundThatFailsWhilePendingStaysOwedAndKeepsItsUnits(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	ledger.Answer("pending")
	tk := s.Request("T-1", policy.Damaged, order.Units{"1": 2}).Approve()
	ledger.Answer("failed")
	s.Pass(3 * day)
	if tk.Is(ticket.NeedsPerson, ticket.RefundFailed).Turn() != gate.Finance {
		t.Error("it is not with finance")
	}
	balance(t, tk, 16500, 12000)
	again := s.Request("T-2", policy.Damaged, lamp)
	again.Is(ticket.Waiting, ticket.ForOtherRefund)

	task := tk.Task(gate.IssueRefund)
	s.Do(s.Finance.Claim(t.Context(), task, "0"))
	s.Do(s.Finance.RecordPaid(t.Context(), task, "transfer-9", false))
	balance(t, tk, 4500, 0)
	says(t, again.Pending(), "We refunded 120.00 USD on 11 March 2026")
	ledger.Expect(t, "120.00")
}

func TestARefundThatFailsAfterTheCustomerWasToldReopensWithACorrection(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, lamp).Approve().Complete(gate.SendMessage)
	other := s.Request("T-2", policy.Damaged, scarf)
	s.Tick(3 * day)
	s.Import(shoptest.Lamps(shoptest.Delivered, `"refunds": [{"id": "led_1", "status": "failed", "amount": "60.00"}]`))
	s.Work()
	tk.Is(ticket.NeedsPerson, ticket.RefundFailed)
	other.Is(ticket.Waiting, ticket.ForOtherRefund)
	balance(t, tk, 16500, 6000)
	if correction := tk.Pending(); correction.Notice != notice.Correction {
		t.Fatalf("support is asked for a %s", correction.Notice)
	}
	tk.Approve().Complete(gate.SendMessage).Is(ticket.NeedsPerson, ticket.RefundFailed)

	s.Do(s.Finance.RecordPaid(t.Context(), tk.Task(gate.IssueRefund), "transfer-9", true))
	tk.Complete(gate.SendMessage).Is(ticket.Done, ticket.Refunded)
	other.Offers("40.00")
}

func TestAnUnknownOutcomeIsNeverRetriedAtAnotherDestination(t *testing.T) {
	s, old := payingShop(t, shoptest.Delivered)
	old.After(func(shoptest.Entry) bool { return true })
	tk := s.Request("T-1", policy.Damaged, lamp).Approve()
	fresh := s.Connect()
	s.Pass(time.Hour)
	tk.Is(ticket.NeedsPerson, ticket.OutcomeUnknown)
	fresh.Expect(t)
	task := tk.Task(gate.IssueRefund)
	s.Refused(s.Finance.Claim(t.Context(), task, "0"), fault.Conflict, "by hand")
	s.Refused(s.Finance.GiveUp(t.Context(), task, "No idea."), fault.Conflict, "may still be paid")
	s.Do(s.Finance.RecordPaid(t.Context(), task, "led_1", true))
	tk.Complete(gate.SendMessage).Is(ticket.Done, ticket.Refunded)
}

func TestTheCustomerIsToldOnlyOnceEveryTenderIsConfirmed(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	s.Import(shoptest.Lamps(shoptest.Delivered, `"payments": [{"id": "card", "status": "captured", "amount": "135.00"}, {"id": "gift", "method": "gift_card", "status": "captured", "amount": "30.00"}]`))
	tk, colleague := s.Request("T-1", policy.Damaged, lamp).Approve(), s.Hire("colleague", gate.Finance)
	gift := tk.Task(gate.IssueRefund)
	gift.Route = order.RouteShop
	s.Refused(s.Finance.RecordPaid(t.Context(), gift, "g-1", false), fault.Conflict, "Claim")
	s.Do(s.Finance.Claim(t.Context(), gift, "0"))
	s.Refused(colleague.Claim(t.Context(), gift, "0"), fault.Conflict, "Someone else")
	s.Pass(90 * day) // a pay task never expires
	s.Do(s.Finance.RecordPaid(t.Context(), gift, "g-1", false))
	if r := tk.Load(); r.Turn() != gate.Finance || r.PaymentAction().Progress[2].State != ticket.Ready {
		t.Fatal("the notice did not wait for the second tender")
	}
	card := tk.Task(gate.IssueRefund)
	s.Refused(colleague.Claim(t.Context(), card, "0"), fault.Conflict, "we expected 30.00 USD")
	s.Do(colleague.Claim(t.Context(), card, "30,00"))
	s.Do(colleague.RecordPaid(t.Context(), card, "c-1", false))
	says(t, tk.Complete(gate.SendMessage).Load().PaymentAction(), "your gift card (30.00 USD)", "payment method (30.00 USD)")
}

func TestAPayTaskNoticesARefundThatAnImportBroughtMeanwhile(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	s.Import(shoptest.Lamps(shoptest.Delivered))
	tk := s.Request("T-1", policy.Damaged, lamp).Approve()
	s.Import(shoptest.Lamps(shoptest.Delivered, `"refunds": [{"id": "x", "status": "succeeded", "amount": "120.00", "lines": {"1": 2}}]`))
	s.Work()
	s.Refused(s.Finance.Claim(t.Context(), tk.Task(gate.IssueRefund), "120.00"), fault.Conflict, "Do not pay")
	s.Do(s.Finance.GiveUp(t.Context(), tk.Task(gate.IssueRefund), "Both lamps were refunded in the shop."))
	balance(t, tk, 4500, 0)
}
