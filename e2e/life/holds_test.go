package life

import (
	"testing"
	"time"

	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/settings"
)

func answerNo(s *shoptest.Shop, tk *shoptest.Ticket) {
	s.Submit(ticket.Ticket{ID: "R-" + tk.ID, InReplyTo: tk.ID, Body: "Please do not refund, I found it."})
}

// approvedAndWaiting is a refund that is approved while the customer's reply is on its way.
func approvedAndWaiting(t *testing.T) (*shoptest.Shop, *shoptest.Ledger, *shoptest.Ticket) {
	s, ledger := payingShop(t)
	tk := s.Request("T-1", policy.ChangedMind, lamp).Approve()
	answerNo(s, tk)
	tk.Complete(gate.CancelLines)
	s.Pass(time.Hour)
	tk.Is(ticket.Executing, ticket.Paused)
	ledger.Expect(t)
	return s, ledger, tk
}

func TestAReplyHoldsAnApprovedRefundUntilSomeoneLetsItGoOn(t *testing.T) {
	s, ledger, tk := approvedAndWaiting(t)
	s.Do(s.Support.MarkRead(t.Context(), tk.Ref))
	ledger.Expect(t, "60.00")
}

func TestWhoeverReadsTheReplyCanStopTheRefund(t *testing.T) {
	s, ledger, tk := approvedAndWaiting(t)
	s.Do(s.Support.StopPayment(t.Context(), tk.Ref, "She found it."))
	s.Pass(day)
	tk.Is(ticket.NeedsPerson, ticket.PaymentStopped)
	ledger.Expect(t)
	s.Refused(s.Support.StopPayment(t.Context(), tk.Ref, "Again."), fault.Conflict, "no payment to stop")
	s.Must(s.Support.Close(t.Context(), tk.Ref, ticket.Withdrawn))
}

func TestAStoppedRefundWhoseAnswerWasLostIsNotSentAgain(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	ledger.After(func(shoptest.Entry) bool { return true })
	tk := s.Request("T-1", policy.Damaged, lamp).Approve()
	s.Do(s.Finance.StopPayment(t.Context(), tk.Ref, "It is the wrong customer."))
	s.Pass(time.Hour)
	tk.Is(ticket.NeedsPerson, ticket.OutcomeUnknown)
	if calls := ledger.Entries()[0].Calls; calls != 1 {
		t.Errorf("it was sent %d times", calls)
	}
}

func TestAReviewThatFindsARefundWrongStopsItsPayment(t *testing.T) {
	s := runningRule(t)
	s.Must(s.Admin.RemoveConnector(t.Context(), shop.Payments)) // so that the refund waits for a person
	tk := s.newLamp("bad")
	task := tk.Task(gate.IssueRefund)

	s.Do(settings.Settings(s.Finance).Review(t.Context(), task.Action, false, "It was the box, not the lamp."))
	tk.Is(ticket.NeedsPerson, ticket.PaymentStopped)
	s.Refused(s.Finance.Claim(t.Context(), task, "0"), fault.Conflict, "not open")

	s.Must(s.sign(ruleTerms(5000_00)))
	s.Do(s.Support.Rerun(t.Context(), tk.Ref))
	s.waits(tk, auto.TurnedDown)
}

func TestANewTitleNeitherVoidsAnApprovalNorBlocksItsPayment(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	titled := func(title string) string {
		return shoptest.Lamps(shoptest.Delivered, `"lines": [
			{"id": "1", "title": "`+title+`", "quantity": 2, "unit_price": "60.00"},
			{"id": "2", "title": "Wool Scarf", "quantity": 1, "unit_price": "40.00"}]`)
	}
	s.Import(titled("Desk Lamp"))
	tk := s.Request("T-1", policy.Damaged, lamp)
	asked := tk.Pending()
	s.Import(titled("Desk Lamp 2027"))
	s.Work()
	s.Do(s.Decide(s.Finance, asked, ticket.Approve, ""))
	s.Import(titled("Reading Lamp"))
	s.Must(s.Finance.Claim(t.Context(), tk.Task(gate.IssueRefund), "0"))
}
