package life

import (
	"testing"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func goodwill(amount money.Amount) ticket.Edit {
	e := edit(policy.Damaged, nil)
	e.Exception, e.Note = &quote.Exception{NoLines: true, Goodwill: amount}, "Sorry."
	return e
}

func refundedLamp(s *shoptest.Shop) *shoptest.Ticket {
	return s.Request("T-1", policy.Damaged, lamp).Approve().Complete(gate.SendMessage)
}

func firstRefundFails(s *shoptest.Shop) {
	s.Import(shoptest.Lamps(shoptest.Delivered, `"refunds": [{"id": "led_1", "status": "failed", "amount": "60.00"}]`))
	s.Work()
}

func TestAFailedTenderIsNotPaidOnceTheShopHasRepaidIt(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	ledger.Answer("failed")
	tk := s.Request("T-1", policy.Damaged, lamp).Approve()
	s.Import(shoptest.Lamps(shoptest.Delivered, `"refunds": [{"id": "dash", "status": "succeeded", "amount": "60.00", "lines": {"1": 1}}]`))
	s.Refused(s.Finance.Claim(t.Context(), tk.Task(gate.IssueRefund), "60.00"), fault.Conflict, "Do not pay")
	s.Do(s.Finance.RecordPaid(t.Context(), tk.Task(gate.IssueRefund), "dash", true))
	balance(t, tk, 10500, 0)
}

func TestAnOwedRefundCannotBeClosedAwayBehindALaterOne(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := refundedLamp(s)
	s.Do(s.Support.Propose(t.Context(), tk.Ref, goodwill(500)))
	tk.Approve().Complete(gate.SendMessage)
	firstRefundFails(s)
	s.Refused(s.Support.Close(t.Context(), tk.Ref, ticket.HandledElsewhere), fault.Conflict, "under way")
	s.Must(s.Finance.Claim(t.Context(), tk.Task(gate.IssueRefund), "0")) // the shop has reported neither
}

func TestAFailureInterruptsALaterProposalWhichThenGoesOn(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := refundedLamp(s)
	task := desk.Task{Ticket: tk.ID, Action: tk.Load().PaymentAction().ID}
	s.Must(s.Support.Propose(t.Context(), tk.Ref, goodwill(500)))
	s.Do(s.Finance.RecordFailed(t.Context(), task, "Bounced."))
	s.Pass(day)
	balance(t, tk, 16500, 6000)
	tk.Approve().Complete(gate.SendMessage)
	s.Do(s.Finance.RecordPaid(t.Context(), task, "transfer", true))
	tk.Complete(gate.SendMessage).Offers("5.00")
}

func TestATicketStaysWithTheOrderThatItRefunded(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	s.Import(shoptest.Lamps(`"id": "ord_2", "number": "2"`))
	other := edit(policy.ChangedMind, scarf)
	other.Order = "ord_2"
	s.Refused(s.Support.Propose(t.Context(), refundedLamp(s).Ref, other), fault.Conflict, "new ticket")
}

func TestGivingUpAFailedRefundKeepsItsCorrectionAndItsTicketOpen(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	tk := refundedLamp(s)
	firstRefundFails(s)
	s.Do(s.Finance.GiveUp(t.Context(), tk.Task(gate.IssueRefund), "The card is closed."))
	says(t, tk.Pending(), "failed at the payment provider")
	tk.Approve().Complete(gate.SendMessage).Is(ticket.NeedsPerson, ticket.StepGivenUp)
	s.Do(s.Support.Rerun(t.Context(), tk.Ref))
	tk.Approve()
	ledger.Expect(t, "60.00", "60.00")
	balance(t, tk, 10500, 0)
}

func TestAStatusNoticeNeverTakesThePlaceOfAnOpenRequest(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	refundedLamp(s)
	tk := s.Request("T-2", policy.Damaged, scarf)
	s.Refused(s.Support.SendStatus(t.Context(), tk.Ref), fault.Conflict, "nothing else open")
	tk.Offers("40.00")
}

func TestAStatusNoticeThatTheRecordHasOvertakenCannotBeApproved(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := refundedLamp(s)
	asking := s.Submit(ticket.Ticket{ID: "T-2", Body: "Where is my refund?"})
	paid := asking.Pending()
	says(t, paid, "We refunded 60.00 USD")
	s.Must(s.Finance.RecordFailed(t.Context(), desk.Task{Ticket: tk.ID, Action: tk.Load().PaymentAction().ID}, "Bounced."))
	s.Refused(s.Decide(s.Support, paid, ticket.Approve, ""), fault.Conflict, "void")
	s.Work()
	says(t, asking.Pending(), "not confirmed")
}
