package life

import (
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func hashedFlag(a *ticket.Action, flag quote.Flag) bool {
	return a.Intact() && slices.Contains(a.Flags, flag) && strings.Contains(string(a.Bytes), string(flag))
}

func TestABatchTakesEachByItsOwnHashAndRefusesWhatIsFlagged(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	good, stale := damagedLamp(s, "bo", "2").Pending(), approvalOf(damagedLamp(s, "cy", "3").Pending())
	stale.Hash = good.Hash
	edited := s.Request("T-1", policy.Damaged, lamp)
	excepted := edit(policy.Damaged, scarf)
	excepted.Exception, excepted.Note = &quote.Exception{WaiveFees: true}, "A loyal customer."
	s.Do(s.Support.Propose(t.Context(), edited.Ref, excepted))
	flagged := approvalOf(edited.Pending())

	decided, err := s.Finance.DecideBatch(t.Context(), []ticket.Decision{stale, flagged, approvalOf(good), approvalOf(good)})
	s.Do(err)
	s.Refused(decided[0].Refusal, fault.Conflict, "hash")
	s.Refused(decided[1].Refusal, fault.Conflict, "nothing unusual")
	s.Refused(decided[3].Refusal, fault.Conflict, "decided already")
	ledger.Expect(t, "60.00")

	decided, err = s.Finance.DecideBatch(t.Context(), []ticket.Decision{flagged})
	s.Must(err)
	s.Refused(decided[0].Refusal, fault.Conflict, "nothing unusual")
	_, err = s.Finance.DecideBatch(t.Context(), slices.Repeat([]ticket.Decision{flagged}, desk.MaxBatch+1))
	s.Refused(err, fault.TooLarge, "at most 200")

	// Single calls that merely share a transaction are no batch.
	_, err = s.Finance.Decide(t.Context(), stale, flagged)
	s.Do(err)
	ledger.Expect(t, "60.00", "40.00")
}

func TestAReplyThatCouldNotBeVerifiedVoidsTheApprovalAndFlagsTheNext(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, lamp)
	before := tk.Pending()
	s.Submit(ticket.Ticket{ID: "R-1", InReplyTo: "T-1", Body: "Hurry, please.", Unverified: true})
	s.Refused(s.Decide(s.Finance, before, ticket.Approve, ""), fault.Conflict, "void")
	if after := tk.Offers("60.00"); len(before.Flags) > 0 || !hashedFlag(after, ticket.Unverified) {
		t.Errorf("the flags were %v, and are %v", before.Flags, after.Flags)
	}
}

func TestACustomerRefundsOftenFromTheirFourthOrderWithARefund(t *testing.T) {
	s, _ := payingShop(t)
	s.Import(shoptest.Lamps(`"refunds": [{"id": "r", "status": "succeeded", "amount": "40.00", "lines": {"2": 1}}]`))
	damagedLamp(s, "ana", "paid").Approve()
	s.Do(s.Decide(s.Finance, damagedLamp(s, "ana", "denied").Pending(), ticket.Deny, ""))
	if third := damagedLamp(s, "ana", "pending").Pending(); len(third.Flags) > 0 {
		t.Errorf("the third has the flags %v", third.Flags)
	}
	if fourth := damagedLamp(s, "ana", "fourth").Pending(); !hashedFlag(fourth, ticket.RefundsOften) || fourth.Often != (ticket.Often{Refunded: 3, Orders: 4}) {
		t.Errorf("the fourth has the flags %v, for %+v", fourth.Flags, fourth.Often)
	}
}

func TestTicketsSentTogetherDoNotHideThatACustomerRefundsOften(t *testing.T) {
	s, _ := payingShop(t)
	damagedLamps(s, "ana", []string{"1", "2", "3", "4", "5"})
	flagged := 0
	for _, waiting := range queueOf(s, s.Finance).Yours {
		flagged += len(waiting.Flags)
	}
	if flagged != 2 {
		t.Errorf("%d of 5 are flagged, want the last 2", flagged)
	}
}
