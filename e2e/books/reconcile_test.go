package books

import (
	"fmt"
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/intake"
)

func reported(id, amount string) string {
	return fmt.Sprintf(`"refunds": [{"id": %q, "payment": "pay_1", "status": "succeeded", "amount": %q}]`, id, amount)
}

// unreconciled lists every list of the page, and the keys of the differences.
func (s bookShop) unreconciled() (lines []string, keys map[order.ID][]string) {
	get(s, func(tx *db.Tx) (int, error) { return tx.Differences.Reconcile(100) })
	keys = map[order.ID][]string{}
	for _, concern := range read.Concerns {
		page := get(s, func(tx *db.Tx) (read.Reconciliation, error) { return read.Reconcile(tx, concern, "") })
		for _, item := range page.Unsettled {
			lines = append(lines, fmt.Sprint(concern, " ", item.Ticket.ID, " ", item.Amount))
		}
		for _, order := range page.Orders {
			for _, d := range order.Open {
				id := order.Snapshot.ID
				lines, keys[id] = append(lines, fmt.Sprint(concern, " ", id, " ", d.Ours.Amount, " ", d.Theirs.Amount)), append(keys[id], d.Key())
			}
		}
	}
	return lines, keys
}

func (s bookShop) lists(want ...string) map[order.ID][]string {
	s.Helper()
	lines, keys := s.unreconciled()
	s.equal(lines, want...)
	return keys
}

func TestReconciliationListsEachDisagreementUntilItIsSettled(t *testing.T) {
	s := newShop(t)
	s.pay(s.approved(1), "agrees")
	s.pay(s.approved(2), "in-a-total")
	missing := s.pay(s.approved(3), "missing")
	s.pay(s.approved(4), "short")
	s.pay(s.approved(5), "not-read-since")
	s.approved(6)
	s.order(3) // too soon for the provider to show it
	s.lists()

	s.Tick(25 * time.Hour)
	s.order(1, reported("agrees", "60.00"))
	s.order(2, reported("total", "70.00"))
	s.order(3)
	s.order(4, reported("short", "55.00"))
	s.order(7, reported("dashboard", "40.00"))
	keys := s.lists("missing ord_3 6000 0", "amount ord_4 6000 5500", "elsewhere ord_2 0 1000", "elsewhere ord_7 0 4000", "overdue T-6 6000")

	waiting := s.Submit(ticket.Ticket{ID: "T-7", Order: "ord_7", Request: &quote.Request{Reason: policy.Damaged}})
	s.Refused(s.Support.Accept(s.Context(), keys), fault.Forbidden, "finance")
	s.Refused(s.Neighbour(other).Finance.Accept(s.Context(), keys), fault.NotFound, "")
	s.Do(s.Finance.RecordFailed(s.Context(), missing, "It is not there."))
	s.Refused(s.Finance.Accept(s.Context(), keys), fault.Conflict, "order #3 has changed")
	s.Refused(s.Finance.ExplainOnOrder(s.Context(), "ord_7", "dashboard", order.Purpose{}), fault.Invalid, "what the refund was for")
	s.Do(s.Finance.ExplainOnOrder(s.Context(), "ord_7", "dashboard", order.Purpose{Lines: order.Units{"2": 1}}))
	s.Must(s.Finance.Accept(s.Context(), map[order.ID][]string{"ord_2": keys["ord_2"], "ord_4": keys["ord_4"]}))
	s.lists("trouble T-3 6000", "overdue T-6 6000")
	s.equal(s.audited("difference.accepted")[1:], "Order ord_4, refund short: 60.00 USD here, 55.00 USD at the provider → accepted")
	waiting.Offers("125.00")

	s.order(2, reported("total", "80.00"))
	s.lists("trouble T-3 6000", "elsewhere ord_2 0 2000", "overdue T-6 6000")
}

func TestOfTwoEqualRefundsTheOneThatTheProviderLacksIsNamed(t *testing.T) {
	s := newShop(t)
	s.Connect()
	first := s.approved(1)
	s.Request("T-2", policy.Damaged, order.Units{"1": 1}).Approve()
	s.Tick(time.Hour)
	s.order(1, reported("led_2", "60.00"))
	if all := first.Load().Order.Differences(); len(all) != 1 || all[0].Kind != ticket.NotAtProvider || all[0].Ours.Own.Ticket != "T-1" {
		t.Errorf("got %+v", all)
	}
}

func TestARefundDoesNotPassForOneThatNobodyHasPaidYet(t *testing.T) {
	s := newShop(t)
	tk := s.approved(1)
	s.order(1, reported("dashboard", "60.00"))
	s.lists("elsewhere ord_1 0 6000")
	s.Do(s.Finance.GiveUp(s.Context(), tk.Task(gate.IssueRefund), "Someone else paid."))
	s.lists("elsewhere ord_1 0 6000")
}

func TestAProvidersOwnWordComesBeforeTheSnapshot(t *testing.T) {
	s := newShop(t)
	tk := s.approved(1)
	s.pay(tk, "re_1")
	s.Tick(time.Hour)
	provides := func(amounts map[order.RefundID]money.Amount) {
		read := order.Provided{Status: order.Captured, ReadAt: s.DB.Clock()}
		for id, amount := range amounts {
			read.Refunds = append(read.Refunds, order.Refund{ID: id, Payment: "pay_1", Status: order.Succeeded, Amount: amount})
		}
		s.Do(s.DB.As(s.Context(), s.ID, func(tx *db.Tx) error {
			return intake.Payments(tx, "ord_1", map[order.PaymentID]order.Provided{"pay_1": read})
		}))
	}
	s.order(1, reported("total", "60.00"))
	provides(nil)
	s.lists("missing ord_1 6000 0")
	provides(map[order.RefundID]money.Amount{"re_1": 6000, "re_2": 700})
	s.lists("elsewhere ord_1 0 700")
}
