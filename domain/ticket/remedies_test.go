package ticket_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

var (
	asRefund      = quote.Wish{}
	asCredit      = quote.Wish{Remedy: policy.StoreCredit}
	asPartial     = quote.Wish{Remedy: policy.PartialRefund, Percent: money.Whole / 5}
	asExchange    = quote.Wish{Remedy: policy.Exchange, For: "Blue"}
	asReplacement = quote.Wish{Remedy: policy.Replacement}
)

func item(line order.LineID, reason policy.Reason, wish quote.Wish) quote.Item {
	return quote.Item{Line: line, Quantity: 1, Reason: reason, Wish: wish}
}

func items(all ...quote.Item) quote.Request { return quote.Request{Items: all} }

func oneLamp(reason policy.Reason, wish quote.Wish) quote.Request {
	return quote.Request{Reason: reason, Lines: lamp, Wish: wish}
}

func stepsOf(action *ticket.Action) string {
	return strings.Join(lo.Map(action.Steps, func(s ticket.StepArgs, _ int) string {
		return fmt.Sprint(s.Capability, " ", s.Amount)
	}), ", ")
}

// carriedOut approves what waits on the first ticket, and does each of its tasks by hand.
func (w *world) carriedOut() *ticket.Record {
	w.Helper()
	r := w.after(approved, stepsDue)
	for r.Status == ticket.Executing {
		if args, _, _ := openTask(r).Find(r); args.Pays() {
			r = w.after(claimed, paidBy(order.RouteShop), stepsDue)
		} else {
			r = w.after(taskDone, stepsDue)
		}
	}
	return r
}

func TestEachRemedyIsOneActionWithItsSteps(t *testing.T) {
	const notice = ", email.send_customer_message 0"
	for _, c := range []struct {
		request quote.Request
		kind    ticket.Kind
		steps   string
		closes  ticket.Why
	}{
		// Of a lamp's 40.00, 30.00 is from the gift card, and earns no bonus.
		{oneLamp(policy.Damaged, asCredit), "store_credit", "refunds.issue_credit 4100", ticket.Remedied},
		{oneLamp(policy.Damaged, asPartial), "partial_refund", "refunds.issue_refund 800", ticket.Refunded},
		{oneLamp(policy.Damaged, asReplacement), "replacement", "orders.send_goods 4000", ticket.Remedied},
		{
			items(item("1", policy.Damaged, asReplacement), item("1", policy.Damaged, asCredit), item("2", policy.Damaged, asRefund)),
			"mixed", "refunds.issue_refund 2000, refunds.issue_credit 4300, orders.send_goods 4000", ticket.Remedied,
		},
	} {
		w := newWorld(t, delivered, c.request)
		if action := w.after(ran).PaymentAction(); action.Kind != c.kind || stepsOf(action) != c.steps+notice {
			t.Errorf("want a %s with %s, got a %s with %s", c.kind, c.steps, action.Kind, stepsOf(action))
		}
		if r := w.carriedOut(); r.Why != c.closes {
			t.Errorf("%s ends as %s", c.kind, r.Why)
		}
	}
}

func TestSwitchingRefundsOffOrARestoreStopsEveryRemedy(t *testing.T) {
	for _, wish := range []quote.Wish{asRefund, asCredit, asPartial, asReplacement} {
		for _, controls := range []gate.Controls{
			{Disabled: []gate.Capability{gate.IssueRefund}},
			{Disabled: []gate.Capability{ticket.Payers[wish.Remedy.Means()]}},
			{Halted: true},
		} {
			w := newWorld(t, delivered, oneLamp(policy.Damaged, wish))
			w.connected = true
			w.after(ran, approved)
			w.tenant.Disabled, w.tenant.Halted = controls.Disabled, controls.Halted
			if r := w.after(stepsDue); r.Why != ticket.Paused || len(w.calls) > 0 {
				t.Errorf("with %+v, %q is %q after %d calls", controls, wish.Remedy, r.Why, len(w.calls))
			}
		}
	}
}

func TestADoubleChargeIsRefundedWhateverRemedyIsAskedFor(t *testing.T) {
	twice := lines + `, "payments": [{"id": "a", "status": "captured", "amount": "100.00"},
		{"id": "b", "status": "captured", "amount": "100.00"}]`
	w := newWorld(t, twice, quote.Request{Reason: policy.DuplicateCharge, Wish: asCredit})
	w.policy.Clauses[2].When.Reason = []policy.Reason{policy.DuplicateCharge}
	if got := w.after(ran).PaymentAction().Kind; got != ticket.Refund {
		t.Errorf("got a %s", got)
	}
}

func TestAnExportNeedNotShowCreditOrNewGoods(t *testing.T) {
	for wish, missing := range map[quote.Wish]int{asPartial: 1, asCredit: 0, asReplacement: 0} {
		w := newWorld(t, delivered, oneLamp(policy.Damaged, wish))
		w.after(ran)
		w.carriedOut()
		w.order.ImportedAt = w.now.Add(time.Hour)
		if got := w.order.Differences(); len(got) != missing {
			t.Errorf("%q: an export that lacks it gives the differences %+v", wish.Remedy, got)
		}
	}
}

func TestAReturnSatisfiesOneRemedy(t *testing.T) {
	w := newWorld(t, delivered, oneLamp(policy.ChangedMind, asExchange))
	w.after(ran)
	w.carriedOut()
	w.after(imported(order.ReturnReceived, lamp), ran)
	if r := w.carriedOut(); r.Why != ticket.Remedied {
		t.Fatalf("the exchange ends as %s", r.Why)
	}
	again := ticket.Edit{Request: quote.Request{Reason: policy.ChangedMind, Lines: lamp, HasGoods: true}}
	q := w.tickets[0].Quote(w.policy, w.order.Merged(), again)
	if !q.Waits(policy.ForReturn) || !slices.Contains(q.Flags, quote.ReplacedBefore) {
		t.Errorf("a refund after the exchange is %s %s, waits for %v, with the flags %v", q.Outcome, q.Cause, q.WaitsFor, q.Flags)
	}
}

func TestAPersonIsToldIfTheOldGoodsNeverFollowTheNew(t *testing.T) {
	for _, late := range []bool{false, true} {
		w := newWorld(t, delivered, oneLamp(policy.ChangedMind, asReplacement))
		w.after(ran)
		if r := w.carriedOut(); r.Why != ticket.ForOldGoods {
			t.Fatalf("once the new lamp has left, the ticket is %s", r.Why)
		}
		if late {
			if r := w.after(whenDue); r.Why != ticket.OldGoodsMissing || r.Turn() != gate.Support {
				t.Errorf("when the time is up, the ticket is %s, with %q", r.Why, r.Turn())
			}
		}
		if r := w.after(imported(order.ReturnReceived, lamp)); r.Why != ticket.Remedied {
			t.Errorf("once the old lamp is back, the ticket is %s", r.Why)
		}
	}
}

func TestAPartOfAReturnKeepsEachItemsRemedy(t *testing.T) {
	w := newWorld(t, delivered, items(
		item("1", policy.ChangedMind, asExchange), item("1", policy.ChangedMind, asCredit), item("2", policy.Damaged, asRefund)))
	w.after(ran)
	w.carriedOut()
	action := w.after(counted(order.Returned{Received: lamp}, false), ran).PaymentAction()
	if want := "refunds.issue_refund 2000, orders.send_goods 4000, email.send_customer_message 0"; stepsOf(action) != want {
		t.Errorf("got %s", stepsOf(action))
	}
}

func TestCreditThatWasOnlyReadIsNeverApprovedUnseen(t *testing.T) {
	for trust, ordinary := range map[ticket.Trust]bool{ticket.Stated: true, ticket.ReadOnce: false, ticket.ReadTwice: false} {
		w := newWorld(t, delivered, oneLamp(policy.Damaged, asCredit))
		action := w.after(func(w *world, r *ticket.Record) ticket.Event {
			run := ran(w, r).(ticket.RunFinished)
			run.Trust = trust
			return run
		}).PaymentAction()
		if ticket.Ordinary(action.Kind, action.Flags) != ordinary {
			t.Errorf("%s: the flags are %v", trust, action.Flags)
		}
	}
}

func TestOnlyATypedFigureOrAnExceptionKeepsACorrectionOutOfABatch(t *testing.T) {
	for wish, ordinary := range map[quote.Wish]bool{asRefund: true, asCredit: true, asPartial: false} {
		w := newWorld(t, delivered, quote.Request{Reason: policy.Damaged})
		action := w.after(ran, proposes(oneLamp(policy.Damaged, wish)), ran).PaymentAction()
		if action.Kind != ticket.Kind(wish.Remedy.Named()) || ticket.Ordinary(action.Kind, action.Flags) != ordinary {
			t.Errorf("%q gives a %s with the flags %v", wish.Remedy, action.Kind, action.Flags)
		}
	}
}

func TestCreditThatWasSentIsStillLookedUpOnceTheRefundBeforeItHasFailed(t *testing.T) {
	w := newWorld(t, delivered, items(item("2", policy.Damaged, asRefund), item("1", policy.Damaged, asCredit)))
	w.connected = true
	w.after(ran, approved, stepsDue, answered(ticket.CallSucceeded), stepsDue, answered(ticket.CallUnanswered), failed)
	w.after(whenDue, stepsDue)
	if len(w.calls) != 1 || w.calls[0].amount != 43_00 {
		t.Fatalf("the calls are %v", w.calls)
	}
	if r := w.after(answered(ticket.CallSucceeded), stepsDue); r.Why != ticket.RefundFailed {
		t.Errorf("the ticket is %s (%s)", r.Status, r.Why)
	}
}

func TestAfterARestoreAPersonLooksBeforeCreditOrGoodsAreGivenOnAnEarlierTicket(t *testing.T) {
	for wish, calls := range map[quote.Wish]int{asRefund: 2, asCredit: 0, asReplacement: 0} {
		w := newWorld(t, delivered, oneLamp(policy.Damaged, wish))
		w.connected = true
		w.tenant.Restored.At = w.now.Add(time.Hour)
		step := w.after(ran, approved, stepsDue).PaymentAction().Progress[0]
		if warned := step.Problem.Code() == "step.maybe_given_before_restore"; len(w.calls) != calls || warned != (calls == 0) {
			t.Errorf("%q made %d calls, and says %q", wish.Remedy, len(w.calls), step.Problem)
		}
	}
}
