package payments

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/shopify"
	"github.com/refundry/refundry/runtime/connectors/shopify/shopifytest"
	"github.com/refundry/refundry/runtime/workflow/executor"
)

func TestShopifyConforms(t *testing.T) { conform(t, connectShopify) }

// atShopify is an order that the shop knows only from its store.
type atShopify struct {
	*shopifytest.Store
	order *shopifytest.Order
	shop  *shoptest.Shop
}

func connectShopify(s *shoptest.Shop, order order.Order) Provider {
	store := shopifytest.New(s, s.DB.Clock)
	p := atShopify{store, store.Add(order), s}
	s.Set(shopify.Kind, store.Values())
	return p
}

func (p atShopify) Next(trouble Trouble) {
	p.Store.Next(map[Trouble]shopifytest.Fault{
		LoseAnswer: shopifytest.LoseAnswer, LoseRequest: shopifytest.Drop, StayPending: shopifytest.StayPending,
		ErrorAfter: shopifytest.ErrorAfter, ErrorBefore: shopifytest.ErrorBefore,
	}[trouble])
}

func (p atShopify) Settle(status order.RefundStatus) {
	p.Store.Settle(p.order, map[order.RefundStatus]string{order.Succeeded: "SUCCESS", order.Failed: "FAILURE"}[status])
}

func (atShopify) Searchable() bool { return true }

func (p atShopify) Tell() {
	header, body := p.order.Webhook("order_transactions/create")
	p.shop.Must(p.shop.Hear(shop.Store, header, body))
}

func (p atShopify) Paid() (paid []money.Amount) {
	for _, sent := range p.Sent(p.order) {
		paid = append(paid, sent.Amount)
	}
	return paid
}

// cancelled checks that the item was taken off the order once, and that the warehouse will send the rest.
func (p atShopify) cancelled(waiting string) {
	p.shop.Helper()
	p.Edit(p.order, func() {
		if taken := p.order.Taken("1"); taken != 1 || fmt.Sprint(p.order.Waiting()) != waiting {
			p.shop.Errorf("%d were taken off the order, and %v wait to be sent", taken, p.order.Waiting())
		}
	})
}

func TestKnownFaultsAtShopify(t *testing.T) {
	const unshipped = `"shipments": []`
	for name, c := range map[string]struct {
		sale   sale
		fields []string
		play   func(trial, atShopify)
	}{
		"the shop keeps its books in another currency": {sale: sale{"SEK", 1, "460.00", "575.00", "1035.00"}, play: func(d trial, _ atShopify) {
			if quote := d.tk.Offers("460.00").Quote; quote.Currency != "SEK" || !quote.Caution.IsZero() {
				d.Errorf("the quote is in %s: %s", quote.Currency, quote.Caution)
			}
			d.tk.Approve()
			d.stands(57500, 0, 46000)
		}},
		"a gift card and a card": {sale: sale{"USD", 1, "85.00", "15.00", "100.00"}, fields: []string{
			`"payments": [{"id": "a", "status": "captured", "amount": "70.00"}, {"id": "b", "method": "gift_card", "status": "captured", "amount": "30.00"}]`,
		}, play: func(d trial, s atShopify) {
			shown := d.tk.Offers("85.00").Quote.Tenders
			d.tk.Approve()
			d.wait(minutes...)
			d.refunded()
			sent := map[string]money.Amount{}
			for _, t := range s.Sent(s.order) {
				sent[t.Gateway] += t.Amount
			}
			if len(shown) != 2 || fmt.Sprint(sent) != "map[gift_card:3000 shopify_payments:5500]" || d.tk.Load().Order.Merged().Balance().Refundable() != 1500 {
				d.Errorf("finance saw %v, and Shopify sent %v", shown, sent)
			}
			s.cancelled("map[]")
		}},
		"the paid event comes after the refund": {sale: sale{"EUR", 1, "58.00", "0.00", "58.00"}, fields: []string{unshipped}, play: func(d trial, s atShopify) {
			header, body := s.order.Webhook("orders/paid")
			d.tk.Approve().Complete(gate.SendMessage)
			d.wait(100 * time.Minute)
			d.Do(d.Hear(shop.Store, header, body))
			d.tk.Is(ticket.Done, ticket.Refunded)
			d.stands(0, 0, 5800)
			s.cancelled("map[2:1]")
		}},
		"the worker dies after cancelling and paying": {sale: sale{"USD", 1, "47.00", "153.00", "200.00"}, fields: []string{unshipped}, play: func(d trial, s atShopify) {
			work := func(ctx context.Context) error {
				return executor.Executor{DB: d.DB}.Execute(ctx, d.tk.Batch())
			}
			d.Must(d.Decide(d.Finance, d.tk.Offers("47.00"), ticket.Approve, ""))
			alive, die := context.WithCancel(d.Context())
			s.Meanwhile(die)
			if err := work(alive); err == nil || d.tk.Load().PaymentAction().PaymentStatus() != ticket.Attempted {
				d.Fatal("the worker lived to record the refund")
			}
			d.Tick(26 * time.Hour)
			var workers sync.WaitGroup
			for range 2 {
				workers.Go(func() {
					if err := work(d.Context()); err != nil {
						d.Error(err)
					}
				})
			}
			workers.Wait()
			d.refunded()
			d.stands(15300, 0, 4700)
			s.cancelled("map[2:1]")
		}},
		"support stops the goods before finance approves": {sale: sale{"USD", 2, "47.00", "106.00", "200.00"}, fields: []string{unshipped}, play: func(d trial, s atShopify) {
			asked := d.tk.Offers("47.00")
			d.Do(d.Support.StopGoods(d.Context(), d.tk.Ref))
			s.cancelled("map[1:1 2:1]")
			if d.wait(minutes...); d.tk.Pending().ID != asked.ID {
				d.Error("the cancellation was taken for a change of the order")
			}
			d.tk.Approve()
			d.refunded()
			d.stands(15300, 0, 4700)
			s.cancelled("map[1:1 2:1]")
		}},
		"a fulfillment service has the goods": {sale: sale{"USD", 1, "47.00", "153.00", "200.00"}, fields: []string{unshipped}, play: func(d trial, s atShopify) {
			s.Edit(s.order, func() { s.order.Request = "ACCEPTED" })
			d.tk.Approve().Task(gate.CancelLines)
			d.stands(20000, 0)
			s.Edit(s.order, func() { s.order.Refund(shopifytest.Refund{Lines: order.Units{"1": 1}}) })
			d.tk.Complete(gate.CancelLines)
			d.stands(15300, 0, 4700)
			s.cancelled("map[2:1]")
		}},
		"authorised but not captured": {sale: sale{"USD", 1, "35.00", "105.00", "140.00"}, fields: []string{
			unshipped, `"payments": [{"id": "a", "status": "authorized", "amount": "140.00"}]`,
		}, play: func(d trial, s atShopify) {
			d.tk.Is(ticket.NeedsPerson, ticket.Why(quote.NothingCaptured))
			whole := d.Submit(ticket.Ticket{ID: "T-2", Order: "#1001", Request: &quote.Request{Reason: policy.ChangedMind}})
			d.Do(d.Support.Void(d.Context(), whole.Ref))
			s.Next(LoseAnswer)
			whole.Approve()
			d.wait(minutes...)
			r := whole.Complete(gate.SendMessage).Is(ticket.Done, ticket.PaymentVoided)
			if status := r.Order.Snapshot.Payments[0].Status; status != order.Voided || s.Calls("Void") != 1 {
				d.Errorf("the payment is %s after %d calls", status, s.Calls("Void"))
			}
			s.cancelled("map[]")
		}},
		"refunded in the admin after approval": {sale: sale{"USD", 1, "45.00", "105.00", "150.00"}, play: func(d trial, s atShopify) {
			d.Must(d.Decide(d.Finance, d.tk.Offers("45.00"), ticket.Approve, ""))
			s.Edit(s.order, func() { s.order.Refund(shopifytest.Refund{}, 4500) })
			d.Work()
			d.tk.Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedRefund))
			d.stands(10500, 0, 4500)
		}},
		"Shopify rounds the second of three units another way": {sale: sale{"USD", 3, "7.00", "0.00", "20.00"}, fields: []string{`"discount": "1.00"`}, play: func(d trial, _ atShopify) {
			d.tk.Approve()
			second := d.ask("T-2")
			if caution := second.Offers("6.66").Quote.Caution; !strings.Contains(caution.String(), "6.66 USD, but Shopify suggests 6.67 USD") {
				d.Errorf("finance is told: %s", caution)
			}
			second.Approve()
			d.stands(667, 0, 667, 666)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newTrial(t, connectShopify, c.sale.order(t, c.fields...))
			c.play(d, d.Provider.(atShopify))
		})
	}
}
