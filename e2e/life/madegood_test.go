package life

import (
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
)

func madeGood(tk *shoptest.Ticket) bool {
	return slices.Contains(tk.Pending().Flags, ticket.MadeGoodBefore)
}

func TestGoodsThatWereReplacedAreRefundedByNoBatchAndNoRule(t *testing.T) {
	for _, how := range []ticket.Why{ticket.Replaced, ticket.HandledElsewhere} {
		t.Run(string(how), func(t *testing.T) {
			s := newAutoShop(t)
			first := s.Request("T-1", policy.Damaged, lamp)
			s.Do(s.Support.Close(t.Context(), first.Ref, how))
			// The customer's thanks reopen the ticket, which is then closed for another reason.
			s.Submit(ticket.Ticket{ID: "R-1", InReplyTo: "T-1", Body: "Thank you!"})
			s.Do(s.Support.Close(t.Context(), first.Ref, ticket.ClosedNotARefund))
			s.Must(s.sign(ruleTerms(5000_00)))

			s.ran(s.Request("T-scarf", policy.Damaged, order.Units{"2": 1}))
			again := s.Request("T-2", policy.Damaged, lamp)
			s.waits(again, auto.Flagged)
			action := again.Pending()
			decided, err := s.Finance.DecideBatch(t.Context(), []ticket.Decision{
				{Action: action.ID, Verdict: ticket.Approve, Hash: action.Hash},
			})
			s.Must(err)
			s.Refused(decided[0].Refusal, fault.Conflict, "nothing unusual")
			again.Approve()
			s.ledger.Expect(t, "40.00", "60.00")
		})
	}
}

func TestARefundThatWaitsIsAskedAnewOnceItsGoodsAreReplaced(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	waiting := s.Request("T-1", policy.Damaged, lamp)
	unflagged := waiting.Pending()
	s.Must(s.Support.Close(t.Context(), s.Request("T-2", policy.Damaged, lamp).Ref, ticket.Replaced))
	s.Refused(s.Decide(s.Finance, unflagged, ticket.Approve, ""), fault.Conflict, "void")
	if s.Work(); !madeGood(waiting) {
		t.Error("it is asked for again with no flag")
	}
}

func TestAReplacementOnATicketWithNoOrderCountsForTheSendersOrders(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	s.Import(shoptest.Lamps(shoptest.Delivered, `"id": "ord_2", "number": "#1002"`))
	unread := s.Submit(ticket.Ticket{ID: "T-1", Body: "Es ist leider kaputt angekommen."})
	if unread.Load().OrderID != "" {
		t.Fatal("the ticket has an order")
	}
	s.Do(s.Support.Close(t.Context(), unread.Ref, ticket.Replaced))
	if !madeGood(s.Request("T-2", policy.Damaged, lamp)) {
		t.Error("the refund has no flag")
	}
}

func TestTheUpgradeFindsWhatWasReplacedAndWhatAReviewFoundWrong(t *testing.T) {
	s := runningRule(t)
	s.Must(s.Admin.RemoveConnector(t.Context(), shop.Payments))
	wrong := s.newLamp("wrong").Task(gate.IssueRefund)
	s.Must(s.Admin.SetMode(t.Context(), gate.Approval))
	s.Do(s.Support.Close(t.Context(), s.Request("T-1", policy.Damaged, lamp).Ref, ticket.Replaced))
	// This is how schema 15 left both.
	s.Must(s.exec(`WITH review AS (UPDATE reviews SET (sound, reviewed_by, reviewed_at) = (false, $1, now()))
		UPDATE orders SET made_good = NULL`, s.Finance.By.ID))

	migration, err := db.Migrations.ReadFile("migrations/018_payments.sql")
	s.Must(err)
	_, upgrade, _ := strings.Cut(string(migration), "-- +goose StatementBegin")
	s.Must(s.DB.Global(t.Context(), func(tx *db.Tx) error { return tx.Exec(upgrade) }))

	s.Refused(s.Finance.Claim(t.Context(), wrong, "0"), fault.Conflict, "found it wrong")
	scarf := s.Request("T-scarf", policy.Damaged, order.Units{"2": 1})
	if madeGood(scarf) {
		t.Error("the scarf was not replaced")
	}
	s.Do(s.Support.Close(t.Context(), scarf.Ref, ticket.Withdrawn))
	if !madeGood(s.Request("T-2", policy.Damaged, lamp)) {
		t.Error("the lamp has no flag")
	}
}

func TestAWithdrawnRequestMakesNothingGood(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	s.Do(s.Support.Close(t.Context(), s.Request("T-1", policy.Damaged, lamp).Ref, ticket.Withdrawn))
	if madeGood(s.Request("T-2", policy.Damaged, lamp)) {
		t.Error("the refund is flagged")
	}
}
