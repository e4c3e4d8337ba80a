package life

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

func TestAnAnswerToOurQuestionIsReadWithItsTicketAndHoldsTheDraftUntilSomeoneReadsIt(t *testing.T) {
	for answer, amount := range map[string]money.Decimal{"The wool scarf.\n> Which of the lamps?": "40.00", "I am not sure.": ""} {
		t.Run(answer, func(t *testing.T) {
			s, ledger := payingShop(t, shoptest.Delivered)
			tk := s.Submit(ticket.Ticket{ID: "T-1", Body: "It arrived torn. Please refund it."})
			tk.Is(ticket.NeedsPerson, ticket.Unclear)
			s.Do(s.Support.Ask(t.Context(), tk.Ref, "Which of the goods is it?"))
			tk.Complete(gate.SendMessage).Is(ticket.Waiting, ticket.ForAnswer)
			s.Submit(ticket.Ticket{ID: "R-1", InReplyTo: "T-1", Body: answer})
			if amount == "" {
				tk.Is(ticket.NeedsPerson, ticket.CustomerReplied)
				return
			}
			if s.Decide(s.Finance, tk.Offers(amount), ticket.Approve, "") == nil || tk.Load().Turn() != gate.Support {
				t.Fatal("nobody has to read the reply")
			}
			s.Do(s.Support.MarkRead(t.Context(), tk.Ref))
			tk.Approve()
			ledger.Expect(t, "40.00")
		})
	}
}
