package life

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

func limitUSD(s *shoptest.Shop, tier settings.TypedTier) {
	s.Helper()
	tier.Currency = "USD"
	_, err := s.Admin.SetTier(s.Context(), tier)
	s.Must(err)
}

// damagedLamps imports orders of name@example.com, and asks at once for one lamp of each, at 60.00.
func damagedLamps(s *shoptest.Shop, name string, ids []string, fields ...string) {
	s.Helper()
	var orders []string
	var tickets []ticket.Ticket
	for _, id := range ids {
		own := fmt.Sprintf(`"id": %q, "number": %[1]q, "customer": {"email": "%s@example.com"}`, id, name)
		orders = append(orders, shoptest.Lamps(slices.Concat(fields, []string{shoptest.Delivered, own})...))
		tickets = append(tickets, ticket.Ticket{
			ID: ticket.ID("T-" + id), From: name + "@example.com", ReceivedAt: shoptest.Start, Order: id, Request: &quote.Request{Reason: policy.Damaged, Lines: lamp},
		})
	}
	s.Import(orders...)
	_, err := s.Support.Submit(s.Context(), tickets)
	s.Do(err)
}

func damagedLamp(s *shoptest.Shop, name, id string, fields ...string) *shoptest.Ticket {
	s.Helper()
	damagedLamps(s, name, []string{id}, fields...)
	return s.Ticket(ticket.ID("T-" + id))
}

func approvalOf(a *ticket.Action) ticket.Decision {
	return ticket.Decision{Action: a.ID, Verdict: ticket.Approve, Hash: a.Hash}
}

func queueOf(s *shoptest.Shop, person desk.Desk) read.Queue {
	s.Helper()
	q, err := db.Get(s.Context(), s.DB, s.ID, func(tx *db.Tx) (read.Queue, error) { return read.QueueOf(tx, person.By) })
	s.Must(err)
	return q
}

func TestSplittingARefundOverTicketsOrOrdersGainsNothing(t *testing.T) {
	s, ledger := payingShop(t, shoptest.Delivered)
	senior := s.Hire("senior", gate.Finance)
	limitUSD(s, settings.TypedTier{Others: "99.99", People: map[string]string{"senior@example.com": "none"}})
	// This one is asked for while the customer has had nothing, so only a judgement at the decision can stop it.
	otherOrder := damagedLamp(s, "ana", "2").Pending()
	s.Request("T-1", policy.Damaged, lamp).Approve()
	sameOrder := s.Request("T-3", policy.Damaged, scarf).Offers("40.00")

	s.Refused(s.Decide(s.Finance, otherOrder, ticket.Approve, ""), fault.Forbidden, "120.00 USD, which is above your limit of 99.99 USD")
	s.Refused(s.Decide(s.Finance, sameOrder, ticket.Approve, ""), fault.Forbidden, "100.00 USD, which is above")
	if mine, theirs := queueOf(s, s.Finance), queueOf(s, senior); len(mine.Yours) != 0 || len(mine.Others) != 2 || len(theirs.Yours) != 2 {
		t.Errorf("the queues are %+v and %+v", mine, theirs)
	}
	damagedLamp(s, "bo", "4").Approve()
	s.Do(s.Decide(senior, sameOrder, ticket.Approve, ""))
	ledger.Expect(t, "60.00", "60.00", "40.00")

	s.Pass(31 * day)
	s.Do(s.Support.Rerun(t.Context(), desk.Ref{ID: "T-2"}))
	s.Must(s.Decide(s.Finance, damagedLamp(s, "ana", "2").Pending(), ticket.Approve, ""))
}

func TestARefundMadeElsewhereCountsAgainstALimit(t *testing.T) {
	s, _ := payingShop(t)
	limitUSD(s, settings.TypedTier{Others: "99.99"})
	action := damagedLamp(s, "ana", "2", `"refunds": [{"id": "r", "status": "succeeded", "amount": "40.00", "lines": {"2": 1}}]`).Pending()
	s.Refused(s.Decide(s.Finance, action, ticket.Approve, ""), fault.Forbidden, "100.00 USD")
}

func TestALimitHoldsWithinOneBatchAndAcrossDecisionsMadeAtOnce(t *testing.T) {
	s, ledger := payingShop(t)
	limitUSD(s, settings.TypedTier{Others: "130"})
	var batch []ticket.Decision
	for i := range 3 {
		batch = append(batch, approvalOf(damagedLamp(s, "bo", fmt.Sprint("b", i)).Pending()))
	}
	decided, err := s.Finance.DecideBatch(t.Context(), batch)
	s.Do(err)
	s.Refused(decided[2].Refusal, fault.Forbidden, "180.00 USD")
	ledger.Expect(t, "60.00", "60.00")

	var racing []*ticket.Action
	for i := range 8 {
		racing = append(racing, damagedLamp(s, "cy", fmt.Sprint("c", i)).Pending())
	}
	var all sync.WaitGroup
	for _, action := range racing {
		all.Go(func() {
			if _, err := s.Finance.Decide(t.Context(), approvalOf(action)); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	s.Work()
	ledger.Expect(t, "60.00", "60.00", "60.00", "60.00")
}

func TestAFirstApprovalGoesWhenItsGiverLeavesFinance(t *testing.T) {
	s, ledger := payingShop(t)
	limitUSD(s, settings.TypedTier{TwoAbove: "59.99"})
	second, third := s.Hire("second", gate.Finance), s.Hire("third", gate.Finance)
	tk := damagedLamp(s, "ana", "2").Approve()
	halfway := tk.Pending()
	_, err := accounts.Accounts{DB: s.DB}.Deactivate(t.Context(), s.Admin.By, s.Finance.By.Email)
	s.Do(err)
	s.Refused(s.Decide(second, halfway, ticket.Approve, ""), fault.Conflict, "void")
	s.Do(s.Decide(second, tk.Offers("60.00"), ticket.Approve, ""))
	ledger.Expect(t)
	s.Do(s.Decide(third, tk.Pending(), ticket.Approve, ""))
	ledger.Expect(t, "60.00")
}

func TestAboveTheThresholdTwoDifferentPeopleApproveOneHash(t *testing.T) {
	s, ledger := payingShop(t)
	limitUSD(s, settings.TypedTier{TwoAbove: "59.99"})
	tk := damagedLamp(s, "ana", "2")
	action := tk.Pending()
	if q := queueOf(s, s.Finance); !q.Yours[0].Stranded {
		t.Error("with one person in finance, the queue does not say that too few may approve")
	}
	second := s.Hire("second", gate.Finance)
	tk.Approve()
	for _, verdict := range []ticket.Verdict{ticket.Approve, ticket.Deny} {
		s.Refused(s.Decide(s.Finance, action, verdict, "again"), fault.Conflict, "You gave the first approval")
	}
	s.Refused(s.Decide(second, &ticket.Action{Args: action.Args, Hash: "f00"}, ticket.Approve, ""), fault.Conflict, "hash")
	for statement, refusal := range map[string]string{
		`UPDATE approvals SET status = 'approved', decided_by = first_by, approved_hash = first_hash`: "two_different_people",
		`UPDATE approvals SET status = 'approved', decided_by = 'x', approved_hash = 'f00'`:           "both_saw_one_hash",
		`UPDATE approvals SET first_by = NULL, first_at = NULL, first_hash = NULL`:                    "not allowed",
		`UPDATE approvals SET amount = 1`: "not allowed",
	} {
		if err := s.DB.As(t.Context(), s.ID, func(tx *db.Tx) error { return tx.Exec(statement) }); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("%s: got %v, want %q", statement, err, refusal)
		}
	}
	// Nor does lifting the threshold make the first approval a final one.
	limitUSD(s, settings.TypedTier{})
	s.Refused(s.Decide(s.Finance, action, ticket.Approve, ""), fault.Conflict, "You gave the first approval")
	s.Pass(day)
	ledger.Expect(t)

	s.Do(s.Decide(second, action, ticket.Approve, ""))
	ledger.Expect(t, "60.00")
	if got := tk.Load().Action(action.ID).Approval.Approvers(); !slices.Equal(got, []shop.UserID{s.Finance.By.ID, second.By.ID}) {
		t.Errorf("the approvers are %v", got)
	}
}

func TestAnEditEndsAFirstApprovalAndItsEditorGivesNeither(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t).Neighbour(shop.Tenant{ID: "small", Settings: shop.Settings{SelfApproval: map[money.Currency]money.Amount{"USD": 1000_00}}})
	s.Import(shoptest.Lamps(shoptest.Delivered))
	ledger, editor, second := s.Connect(), s.Hire("editor", gate.Support, gate.Finance), s.Hire("second", gate.Finance)
	limitUSD(s, settings.TypedTier{TwoAbove: "10"})
	tk := s.Request("T-1", policy.Damaged, lamp).Approve()
	s.Do(editor.Propose(t.Context(), tk.Ref, edit(policy.Damaged, scarf)))
	action := tk.Offers("40.00")
	for _, approver := range []desk.Desk{second, s.Finance} {
		ledger.Expect(t)
		s.Refused(s.Decide(editor, action, ticket.Approve, ""), fault.Forbidden, "You edited")
		s.Do(s.Decide(approver, action, ticket.Approve, ""))
	}
	ledger.Expect(t, "40.00")
}

func TestFirstApprovalsCountAgainstALimit(t *testing.T) {
	s, _ := payingShop(t)
	limitUSD(s, settings.TypedTier{TwoAbove: "10", Others: "100"})
	damagedLamp(s, "ana", "2").Approve()
	s.Refused(s.Decide(s.Finance, damagedLamp(s, "ana", "3").Pending(), ticket.Approve, ""), fault.Forbidden, "120.00 USD")
}

func TestACurrencyWithoutLimitsGoesToTheTopTier(t *testing.T) {
	s, ledger := payingShop(t)
	seniors := []desk.Desk{s.Hire("one", gate.Finance), s.Hire("two", gate.Finance)}
	limitUSD(s, settings.TypedTier{People: map[string]string{"finance@example.com": "5000"}})
	action := damagedLamp(s, "ana", "2", `"currency": "EUR"`).Pending()
	s.Refused(s.Decide(s.Finance, action, ticket.Approve, ""), fault.Forbidden, "EUR has no limits")
	for _, senior := range seniors {
		ledger.Expect(t)
		s.Do(s.Decide(senior, action, ticket.Approve, ""))
	}
	ledger.Expect(t, "60.00")
}

func TestTheQueueFindsWhatIsYoursBehindAPageOfWhatIsNot(t *testing.T) {
	s, _ := payingShop(t, shoptest.Delivered)
	limitUSD(s, settings.TypedTier{Others: "50"})
	var ids []string
	for i := range read.PageSize {
		ids = append(ids, fmt.Sprint(i))
	}
	damagedLamps(s, "bo", ids)
	mine := s.Request("T-mine", policy.Damaged, scarf).Offers("40.00")
	if q := queueOf(s, s.Finance); len(q.Yours) != 1 || q.Yours[0].ID != mine.ID {
		t.Errorf("the queue offers %+v", q.Yours)
	}
}

func TestLooseningALimitWaitsForASecondPersonAndTighteningDoesNot(t *testing.T) {
	s, _ := payingShop(t)
	s.Join()
	finance, action := settings.Settings{DB: s.DB, By: s.Finance.By}, damagedLamp(s, "ana", "2").Pending()
	limitUSD(s, settings.TypedTier{Others: "50"})
	for name, loosen := range map[string]func() (settings.Outcome, error){
		"removing": func() (settings.Outcome, error) { return finance.RemoveTier(t.Context(), "USD") },
		"raising": func() (settings.Outcome, error) {
			return finance.SetTier(t.Context(), settings.TypedTier{Currency: "usd", Others: "50", People: map[string]string{"finance@example.com": "60"}})
		},
	} {
		if outcome, err := loosen(); outcome != settings.Waits || err != nil || s.Confirm(s.Finance.By) == nil {
			t.Fatalf("%s got %v (%v), or its author confirmed it", name, outcome, err)
		}
		s.Refused(s.Decide(s.Finance, action, ticket.Approve, ""), fault.Forbidden, "above your limit of 50.00 USD")
	}
	s.Must(s.Confirm(s.Admin.By))
	s.Must(s.Decide(s.Finance, action, ticket.Approve, ""))

	_, err := finance.SetTier(t.Context(), settings.TypedTier{Currency: "USD", Others: "1,250"})
	s.Refused(err, fault.Invalid, "ambiguous")
	_, err = settings.Settings{DB: s.DB, By: s.Support.By}.SetTier(t.Context(), settings.TypedTier{Currency: "USD", Others: "1"})
	s.Refused(err, fault.Forbidden, "finance")
}
