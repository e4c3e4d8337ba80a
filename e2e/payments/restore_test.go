package payments

import (
	"testing"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/mail"
	"github.com/refundry/refundry/runtime/connectors/mail/mailtest"
	"github.com/refundry/refundry/runtime/connectors/shopify/shopifytest"
	"github.com/refundry/refundry/runtime/settings"
)

// restored leaves the shop as a restore does, with a backup that was made at from.
func restored(s *shoptest.Shop, from time.Time) {
	s.Must(s.DB.As(s.Context(), s.ID, func(tx *db.Tx) error {
		return tx.Exec(`UPDATE tenants SET halted = true, restored = $2 WHERE id = $1`, s.ID, db.JSON(shop.Restore{From: from, At: tx.Now}))
	}))
}

func TestARefundListedAfterARestoreThatShopifyReportsCountsOnce(t *testing.T) {
	d := newTrial(t, connectShopify, sale{"USD", 1, "100.00", "50.00", "150.00"}.order(t))
	store, backup := d.Provider.(atShopify), d.DB.Clock()
	store.Edit(store.order, func() { store.order.Refund(shopifytest.Refund{Lines: order.Units{"1": 1}}, 10000) })
	restored(d.Shop, backup)
	d.wait(minutes...)
	_, err := d.Finance.ReconcileRestore(t.Context(), []ticket.Missed{{Order: "#1001", Currency: "USD", Amount: 10000, Reference: "re_at_the_gateway", Route: order.RouteShop}})
	d.Do(err)
	d.stands(5000, 0, 10000)
}

func TestRefundsListedAfterARestoreFitTheirTenders(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	put(s, sale{"USD", 1, "85.00", "15.00", "100.00"}.order(t,
		`"payments": [{"id": "card", "status": "captured", "amount": "70.00"}, {"id": "gift", "method": "gift_card", "status": "captured", "amount": "30.00"}]`))
	restored(s, s.DB.Clock())
	_, err := s.Finance.ReconcileRestore(t.Context(), []ticket.Missed{
		{Order: "#1001", Currency: "USD", Amount: 3000, Reference: "led_1"}, {Order: "#1001", Currency: "USD", Amount: 5500, Reference: "led_2"},
	})
	s.Do(err)
	got := map[order.PaymentID]money.Amount{}
	for _, r := range s.Request("T-1", policy.Damaged, order.Units{"2": 1}).Load().Order.Merged().Refunds {
		got[r.Payment] += r.Amount
	}
	if got["card"] != 5500 || got["gift"] != 3000 {
		t.Errorf("a card that paid 70.00 and a gift card that paid 30.00 have had back %v", got)
	}
}

func TestATicketFromBetweenABackupAndItsRestoreIsNotAnsweredAgain(t *testing.T) {
	t.Parallel()
	s, relay := shoptest.New(t), mailtest.NewRelay(t, mailtest.Security{})
	s.Import(shoptest.Lamps(shoptest.Delivered))
	s.Set(mail.SMTP, relay.Values)
	s.Must(settings.Settings{DB: s.DB, By: s.Lead.By}.SaveTemplate(t.Context(), notice.Return, "en", "Please send back {returns} for {order}. {policy} {not_refunded}", true))
	backup := s.DB.Clock()
	s.Tick(2 * time.Hour)
	restored(s, backup)
	tk := s.Submit(ticket.Ticket{ID: "T-1", Order: "ord_1", ReceivedAt: backup.Add(time.Hour), Request: &quote.Request{Reason: policy.ChangedMind, Lines: order.Units{"1": 1}}})
	_, err := s.Finance.ReconcileRestore(t.Context(), nil)
	if s.Do(err); len(relay.Sent()) > 0 {
		t.Fatal("a notice that the lost database would have sent was mailed with nobody asked")
	}
	tk.Task(gate.SendMessage)
}

func TestARefundListedAfterARestoreCanBeExplained(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	put(s, oneItem.order(t))
	restored(s, s.DB.Clock())
	_, err := s.Finance.ReconcileRestore(t.Context(), []ticket.Missed{{Order: "#1001", Currency: "USD", Amount: 500, Reference: "led_1"}})
	s.Do(err)
	tk := s.Request("T-1", policy.Damaged, order.Units{"1": 1})
	listed := tk.Load().Order.Merged().Balance().Unexplained[0]
	s.Do(s.Support.ExplainRefund(t.Context(), tk.Ref, listed.ID, order.Purpose{Goodwill: true}))
	tk.Offers("45.00")
}

func TestARefundFromBeforeABackupDoesNotPassForOneThatIsListedAfterItsRestore(t *testing.T) {
	t.Parallel()
	for name, since := range map[string]string{"an export that lacks it": "", "one that has it": `, {"id": "new", "status": "succeeded", "amount": "45.00"}`} {
		s, old := shoptest.New(t), `"refunds": [{"id": "old", "status": "succeeded", "amount": "45.00", "goodwill": true}`
		put(s, oneItem.order(t, old+"]"))
		restored(s, s.DB.Clock())
		for range 2 {
			s.Tick(time.Minute)
			put(s, oneItem.order(t, old+since+"]"))
		}
		_, err := s.Finance.ReconcileRestore(t.Context(), []ticket.Missed{{Order: "#1001", Currency: "USD", Amount: 4500, Reference: "transfer_1", Route: order.RouteShop}})
		s.Do(err)
		tk := s.Request("T-1", policy.Damaged, order.Units{"1": 1})
		if refunded := tk.Load().Order.Merged().Balance().Refunded; refunded != 9000 || offersMoney(tk) {
			t.Errorf("after %s, %d counts as refunded, want 9000; offered again: %t", name, refunded, offersMoney(tk))
		}
	}
}

func TestNoRefundListedAfterARestoreIsDroppedForSharingItsReference(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	put(s, oneItem.order(t))
	restored(s, s.DB.Clock())
	_, err := s.Finance.ReconcileRestore(t.Context(), []ticket.Missed{
		{Order: "#1001", Currency: "USD", Amount: 3000, Reference: "batch_7"}, {Order: "1001", Currency: "USD", Amount: 1500, Reference: "batch_7"},
	})
	if fault.CodeOf(err) != fault.Invalid {
		t.Errorf("got %v, want a refusal", err)
	}
}
