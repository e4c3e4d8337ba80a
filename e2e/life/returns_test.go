package life

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

const (
	bothLampsBack = `"returns": [{"status": "received", "lines": {"1": 2}}]`
	lampRejected  = `"returns": [{"status": "rejected", "lines": {"1": 1}}]`
)

func comesBack(s *shoptest.Shop, returns string) {
	s.Helper()
	s.Import(shoptest.Lamps(shoptest.Delivered, returns))
	s.Work()
}

func inToDo(t *testing.T, tk *shoptest.Ticket, why ticket.Why) {
	t.Helper()
	if turn := tk.Is(ticket.NeedsPerson, why).Turn(); turn != gate.Support {
		t.Errorf("it is with %q, and not in support's queue", turn)
	}
}

func unanswered(s *shoptest.Shop, tk *shoptest.Ticket) {
	s.Do(s.Support.Ask(s.Context(), tk.Ref, "Do you have a tracking number?"))
	tk.Complete(gate.SendMessage)
	s.Pass(31 * day)
}

func TestAReturnAfterAnUnansweredQuestionIsRefunded(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := awaitingReturn(s, lamp)
	unanswered(s, tk)
	tk.Is(ticket.Done, ticket.NeverAnswered)
	comesBack(s, oneLampBack)
	tk.Offers("54.00")
}

func TestAReturnReachesSupportWhateverBecameOfItsTicket(t *testing.T) {
	ends := map[string]func(*shoptest.Shop, *shoptest.Ticket){
		"closed by a person": func(s *shoptest.Shop, tk *shoptest.Ticket) {
			s.Do(s.Support.Close(s.Context(), tk.Ref, ticket.Withdrawn))
		},
		"denied": func(s *shoptest.Shop, tk *shoptest.Ticket) {
			s.Do(s.Support.Refuse(s.Context(), tk.Ref, "It is too late."))
			tk.Complete(gate.SendMessage)
		},
		"refunded for other goods": func(s *shoptest.Shop, tk *shoptest.Ticket) {
			s.Do(s.Support.Propose(s.Context(), tk.Ref, edit(policy.Damaged, scarf)))
			tk.Approve().Complete(gate.SendMessage)
		},
	}
	returns := map[string]ticket.Why{oneLampBack: "goods_came_back", lampRejected: ticket.ReturnRefused}
	for name, end := range ends {
		for back, why := range returns {
			t.Run(name+", "+string(why), func(t *testing.T) {
				s, _ := payingShop(t, shoptest.Delivered)
				tk := awaitingReturn(s, lamp)
				end(s, tk)
				comesBack(s, back)
				inToDo(t, tk, why)
			})
		}
	}
}

func TestGoodsThatWereNeverAskedForReopenOneTicketUntilAPersonClosesIt(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	earlier := s.Request("T-0", policy.Damaged, scarf).Approve().Complete(gate.SendMessage)
	s.Tick(10 * day)
	tk := s.Request("T-1", policy.ChangedMind, bothLamps).Approve().Complete(gate.SendMessage)
	tk.Is(ticket.Done, ticket.Denied)
	comesBack(s, oneLampBack)
	inToDo(t, tk, "goods_came_back")
	earlier.Is(ticket.Done, ticket.Refunded)

	s.Do(s.Support.Close(t.Context(), tk.Ref, ticket.Withdrawn))
	comesBack(s, oneLampBack+`, "updated_at": "2026-03-18T08:00:00Z"`)
	tk.Is(ticket.Done, ticket.Withdrawn)
	comesBack(s, bothLampsBack+`, "updated_at": "2026-03-18T08:30:00Z"`)
	inToDo(t, tk, "goods_came_back")
}

func TestClosingDoesNotDismissAReturnThatTheTicketHadNotShownYet(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := awaitingReturn(s, lamp)
	s.Import(shoptest.Lamps(shoptest.Delivered, oneLampBack))
	s.Do(s.Support.Close(t.Context(), tk.Ref, ticket.Withdrawn))
	inToDo(t, tk, "goods_came_back")
}

func TestPartOfAReturnIsInToDoAtOnceAndIsCountedOnce(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	tk := awaitingReturn(s, nil)
	comesBack(s, oneLampBack)
	inToDo(t, tk, ticket.PartReturned)
	s.Do(s.Support.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: lamp}))
	tk.Approve().Complete(gate.SendMessage).Is(ticket.Done, ticket.Refunded)
	ledger.Expect(t, "54.00")

	comesBack(s, bothLampsBack)
	inToDo(t, tk, "goods_came_back")
}

func TestAPersonMayWaitForTheRestWhichThenMovesTheTicketOn(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := awaitingReturn(s, bothLamps)
	comesBack(s, oneLampBack)
	s.Do(s.Support.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: lamp, MoreComing: true}))
	tk.Is(ticket.Waiting, ticket.ForReturn)
	comesBack(s, bothLampsBack)
	tk.Offers("114.00")
}

func TestTheRestOfAReturnMovesOnATicketThatIsInToDo(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := awaitingReturn(s, bothLamps)
	comesBack(s, oneLampBack)
	s.Do(s.Support.Snooze(t.Context(), tk.Ref, s.DB.Clock().Add(5*day)))
	comesBack(s, bothLampsBack)
	tk.Offers("114.00")
}

func TestATicketWithUnpaidGoodsDoesNotCloseForLackOfAnAnswer(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered, oneLampBack)
	tk := s.Submit(ticket.Ticket{ID: "T-1", Order: "ord_1", Body: "Hello?"})
	unanswered(s, tk)
	inToDo(t, tk, "goods_came_back")
}
