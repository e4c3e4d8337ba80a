package payments

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/connectors/shopify"
	"github.com/refundry/refundry/runtime/connectors/shopify/shopifytest"
)

// The order is imported with its Stripe reference, and then Shopify is connected and brings the same order.
func TestAPaymentThatShopifyAndStripeBothKnowIsRefundedByOne(t *testing.T) {
	for name, c := range map[string]struct {
		before, after       func(trial, atStripe)
		byStripe, byShopify int
	}{
		"Shopify, whose refund Stripe then reports too": {byShopify: 1, after: func(d trial, s atStripe) {
			d.tk.Approve()
			s.RefundInDashboard("1", 1800)
			d.hear()
			d.refunded()
		}},
		"Shopify, once a dispute that Stripe had reported is over": {byShopify: 1, before: func(d trial, s atStripe) {
			s.Dispute("1", "needs_response")
			d.hear()
			s.Dispute("1", "won")
			s.Down(true)
		}, after: func(d trial, _ atStripe) { d.tk.Approve() }},
		"Stripe, whose answer was lost before Shopify came": {byStripe: 1, before: func(d trial, s atStripe) {
			s.Next(LoseAnswer)
			d.tk.Approve()
		}},
		"a person, once Shopify is removed": {after: func(d trial, _ atStripe) {
			d.Do(d.Admin.RemoveConnector(d.Context(), shop.Store))
			d.tk.Approve().Task(gate.IssueRefund)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			order := sale{"USD", 3, "18.00", "10.00", "64.00"}.order(t, `"id": "1001"`)
			d := newTrial(t, connectStripe, order)
			gateway, store := d.Provider.(atStripe), shopifytest.New(t, d.DB.Clock)
			if c.before != nil {
				c.before(d, gateway)
			}
			there := store.Add(order)
			d.Set(shopify.Kind, store.Values())
			if d.Work(); c.after != nil {
				c.after(d, gateway)
			}
			d.wait(threeDays...)
			if left := d.tk.Load().Order.Merged().Balance().Refundable(); gateway.Writes() != c.byStripe || len(store.Sent(there)) != c.byShopify || left != money.Amount(4600) {
				t.Errorf("Stripe was asked %d times, Shopify refunded %d times, and %d is left", gateway.Writes(), len(store.Sent(there)), left)
			}
		})
	}
}
