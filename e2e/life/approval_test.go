// Package life follows tickets through the real desk, agent and executor, on a clock that the tests move.
package life

import (
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/words"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

var lamp, scarf = order.Units{"1": 1}, order.Units{"2": 1}

const day = 24 * time.Hour

// shop has the order of lamps with these fields, and pays into a ledger.
func payingShop(t *testing.T, fields ...string) (*shoptest.Shop, *shoptest.Ledger) {
	t.Parallel()
	s := shoptest.New(t)
	s.Import(shoptest.Lamps(fields...))
	return s, s.Connect()
}

func edit(reason policy.Reason, lines order.Units) ticket.Edit {
	return ticket.Edit{Order: "ord_1", Request: quote.Request{Reason: reason, Lines: lines}}
}

func says(t testing.TB, action *ticket.Action, words ...string) {
	t.Helper()
	for _, want := range words {
		if !strings.Contains(action.Personal.Text, want) {
			t.Errorf("the notice lacks %q:\n%s", want, action.Personal.Text)
		}
	}
}

func TestAnEditedActionPaysNothingUntilItIsApprovedAnew(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, lamp)
	old := tk.Offers("60.00")
	s.Do(s.Support.Propose(t.Context(), tk.Ref, edit(policy.Damaged, scarf)))
	s.Refused(s.Decide(s.Finance, old, ticket.Approve, ""), fault.Conflict, "void")
	s.Work()
	ledger.Expect(t)
	tk.Offers("40.00")
	tk.Approve()
	ledger.Expect(t, "40.00")
}

func TestAnExpiredApprovalPaysNothingAndComesBackToTheQueue(t *testing.T) {
	for name, wait := range map[string]func(*shoptest.Shop, time.Duration){"swept": (*shoptest.Shop).Pass, "not swept yet": (*shoptest.Shop).Tick} {
		t.Run(name, func(t *testing.T) {
			s, ledger := payingShop(t, shoptest.Delivered)
			tk := s.Request("T-1", policy.Damaged, lamp)
			action := tk.Pending()
			wait(s, 7*day)
			s.Refused(s.Decide(s.Finance, action, ticket.Approve, ""), fault.Conflict, "expired")
			if tk.Is(ticket.NeedsPerson, ticket.ApprovalExpired).Turn() != gate.Support {
				t.Error("it is not in support's queue")
			}
			s.Work()
			ledger.Expect(t)
			s.Pass(60 * day) // a slow queue never costs the customer the window
			s.Do(s.Support.Rerun(t.Context(), tk.Ref))
			tk.Offers("60.00")
		})
	}
}

func TestExpiryDoesNotUndoAnApproval(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, lamp)
	s.Must(s.Admin.Switch(t.Context(), gate.IssueRefund, false))
	tk.Approve().Is(ticket.Executing, ticket.Paused)
	s.Pass(30 * day)
	ledger.Expect(t)
	s.Do(s.Admin.Switch(t.Context(), gate.IssueRefund, true))
	ledger.Expect(t, "60.00")
}

func TestARefundMadeElsewhereAfterApprovalStopsOurs(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, lamp)
	s.Must(s.Decide(s.Finance, tk.Pending(), ticket.Approve, ""))
	s.Import(shoptest.Lamps(shoptest.Delivered, `"refunds": [{"id": "dash", "status": "succeeded", "amount": "60.00"}]`))
	s.Work()
	ledger.Expect(t)
	r := tk.Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedRefund))
	if left := r.Order.Merged().Balance().Refundable(); left != 10500 || !strings.Contains(strings.Join(words.Strings(r.Handling.Moved), " "), "Now: Refund dash: 60.00 USD") {
		t.Errorf("%d is refundable, and the changes shown are %q", left, r.Handling.Moved)
	}
}

func TestDraftOnlyRunsNoGoodsMoneyOrOutboundStep(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	s.Import(shoptest.Lamps(`"id": "ord_2", "number": "2"`, shoptest.InTransit), shoptest.Lamps(`"id": "ord_3", "number": "3"`))
	s.Must(s.Admin.SetMode(t.Context(), gate.DraftOnly))
	about := func(order string) *shoptest.Ticket {
		return s.Submit(ticket.Ticket{ID: ticket.ID(order), Order: order, Request: &quote.Request{Reason: policy.ChangedMind}})
	}
	money := s.Request("T-1", policy.Damaged, lamp)
	tickets := []*shoptest.Ticket{money, about("ord_1"), about("ord_2"), about("ord_3")}
	s.Refused(s.Support.Ask(t.Context(), money.Ref, "Which one?"), fault.Conflict, "only a draft")
	s.Refused(s.Support.Release(t.Context(), money.Ref), fault.Conflict, "draft-only")
	s.Pass(40 * day)

	s.Do(s.Admin.SetMode(t.Context(), gate.Approval))
	for _, tk := range tickets {
		s.Do(s.Support.Rerun(t.Context(), tk.Ref))
		if r := tk.Is(ticket.Drafted, ticket.DraftOnly); len(r.Actions) > 0 {
			t.Errorf("%s has an action", tk.ID)
		}
	}
	ledger.Expect(t)
	s.Do(s.Support.Release(t.Context(), money.Ref))
	money.Offers("60.00")
}

func TestGoingBackToDraftOnlyStopsWhatWasAskedAndWhatWasApproved(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	s.Import(shoptest.Lamps(`"id": "ord_2", "number": "2"`))
	approved, asked := s.Request("T-1", policy.Damaged, lamp), s.Submit(ticket.Ticket{ID: "T-2", Order: "ord_2", Request: &quote.Request{Reason: policy.ChangedMind}})
	s.Must(s.Decide(s.Finance, approved.Pending(), ticket.Approve, ""))
	s.Do(s.Admin.SetMode(t.Context(), gate.DraftOnly))
	s.Refused(s.Decide(s.Finance, asked.Pending(), ticket.Approve, ""), fault.Conflict, "draft-only")
	s.Refused(s.Support.StopGoods(t.Context(), asked.Ref), fault.Conflict, "only a draft")
	s.Pass(day)
	approved.Is(ticket.Executing, ticket.Paused)
	ledger.Expect(t)
}

func TestWhoeverHadAHandInAProposalCannotApproveItsMoney(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	both := s.Hire("both", gate.Support, gate.Finance)
	tk := s.Request("T-1", policy.ChangedMind, lamp)
	s.Do(both.RecordReturn(t.Context(), tk.Ref, desk.Parcel{Received: lamp}))
	s.Refused(s.Decide(both, tk.Offers("54.00"), ticket.Approve, ""), fault.Forbidden, "someone else in finance")
	s.Refused(s.Decide(s.Support, tk.Pending(), ticket.Approve, ""), fault.Forbidden, "finance role")
	tk.Approve()
}

func TestASmallShopMayApproveItsOwnProposalsUpToItsLimit(t *testing.T) {
	first, _ := payingShop(t)
	s := first.Neighbour(shop.Tenant{ID: "small", Settings: shop.Settings{SelfApproval: map[money.Currency]money.Amount{"USD": 5000}}})
	s.Import(shoptest.Lamps(shoptest.Delivered))
	owner, tk := s.Hire("owner", gate.Roles...), s.Request("T-1", policy.Damaged, lamp)
	s.Do(owner.Propose(t.Context(), tk.Ref, edit(policy.Damaged, lamp)))
	s.Refused(s.Decide(owner, tk.Offers("60.00"), ticket.Approve, ""), fault.Forbidden, "someone else")
	s.Do(owner.Propose(t.Context(), tk.Ref, edit(policy.Damaged, scarf)))
	s.Do(s.Decide(owner, tk.Offers("40.00"), ticket.Approve, ""))
	uses, err := db.Get(t.Context(), s.DB, s.ID, func(tx *db.Tx) ([]shop.UserID, error) {
		return db.Column[shop.UserID](tx, `SELECT actor FROM audit WHERE event = 'approval.self_approved'`)
	})
	if len(uses) != 1 || uses[0] != owner.By.ID {
		t.Errorf("the audit record has %v (%v)", uses, err)
	}
}

func TestChangesGoBackToTheAuthorAndADenialEndsInANotice(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, lamp)
	s.Do(s.Support.Propose(t.Context(), tk.Ref, edit(policy.Damaged, order.Units{"1": 2})))
	s.Do(s.Decide(s.Finance, tk.Pending(), ticket.RequestChanges, "Only one is in the photo."))
	if r := tk.Is(ticket.NeedsPerson, ticket.ChangesAsked); r.Assignee != s.Support.By.ID || r.Detail.String() != "Only one is in the photo." {
		t.Errorf("it is with %q, saying %q", r.Assignee, r.Detail)
	}
	s.Do(s.Support.Propose(t.Context(), tk.Ref, edit(policy.Damaged, lamp)))
	s.Do(s.Decide(s.Finance, tk.Pending(), ticket.PassToLead, "Odd."))
	if tk.Is(ticket.NeedsPerson, ticket.SentToLead).Turn() != gate.Lead {
		t.Error("it is not with a lead")
	}
	s.Do(s.Lead.Rerun(t.Context(), tk.Ref))
	s.Do(s.Decide(s.Finance, tk.Pending(), ticket.Deny, "The crack is from use."))
	says(t, tk.Pending(), "The crack is from use.")
	tk.Approve().Complete(gate.SendMessage).Is(ticket.Done, ticket.Denied)
	ledger.Expect(t)
}

func TestASecondTicketWaitsForTheFirstAndIsQuotedAfresh(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	first := s.Request("T-1", policy.Damaged, lamp)
	second := s.Request("T-2", policy.Damaged, nil)
	second.Is(ticket.Waiting, ticket.ForOtherRefund)
	first.Approve()
	if action := second.Offers("105.00"); len(action.Flags) != 1 || action.Flags[0] != quote.SecondClaim {
		t.Errorf("its flags are %v", action.Flags)
	}
	third := s.Request("T-3", policy.Damaged, scarf)
	s.Do(s.Support.Close(t.Context(), second.Ref, ticket.Withdrawn))
	third.Offers("40.00")
	first.Complete(gate.SendMessage).Is(ticket.Done, ticket.Refunded)
	s.Refused(s.Support.Rerun(t.Context(), first.Ref), fault.Conflict, "refunded already")
	ledger.Expect(t, "60.00")
}

func TestAStaleEditIsRefused(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	tk := s.Request("T-1", policy.Damaged, lamp)
	seen := desk.Ref{ID: tk.ID, Revision: tk.Load().Revision}
	s.Do(s.Lead.Propose(t.Context(), seen, edit(policy.Damaged, scarf)))
	s.Refused(s.Support.Close(t.Context(), seen, ticket.Replaced), fault.Conflict, "changed while")
}
