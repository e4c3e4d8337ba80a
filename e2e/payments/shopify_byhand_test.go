package payments

import (
	"testing"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/shopify"
	"github.com/refundry/refundry/runtime/connectors/shopify/shopifytest"
)

// payByHand has finance refund the ticket in Shopify's admin, and say so.
func (d trial) payByHand(s atShopify, made shopifytest.Refund, amounts ...money.Amount) {
	task := d.tk.Task(gate.IssueRefund)
	task.Route = order.RouteShop
	d.Do(d.Finance.Claim(d.Context(), task, "0"))
	s.Edit(s.order, func() { s.order.Refund(made, amounts...) })
	d.Do(d.Finance.RecordPaid(d.Context(), task, "in the admin", false))
}

func TestARefundThatShopifyDeclinedAndFinanceRepeatedCountsOnce(t *testing.T) {
	d := newTrial(t, connectShopify, sale{"USD", 3, "18.00", "10.00", "64.00"}.order(t))
	s := d.Provider.(atShopify)
	s.Store.Next(shopifytest.Decline)
	d.tk.Approve()
	d.wait(minutes...)
	d.payByHand(s, shopifytest.Refund{}, 1800)
	d.wait(minutes...)
	d.stands(4600, 0, 1800)
	d.refunded()
}

func TestARefundPaidByHandBeforeShopifyWasConnectedCountsOnce(t *testing.T) {
	const giftAndCard = `"payments": [{"id": "a", "method": "gift_card", "status": "captured", "amount": "10.00"}, {"id": "b", "status": "captured", "amount": "54.00"}]`
	for name, c := range map[string]struct {
		fields  []string
		amounts []money.Amount
	}{
		"one tender": {nil, []money.Amount{1800}},
		"two tenders, which the export shows as one": {[]string{giftAndCard}, []money.Amount{1000, 800}},
	} {
		t.Run(name, func(t *testing.T) {
			sold := sale{"USD", 3, "18.00", "10.00", "64.00"}
			d := newTrial(t, func(s *shoptest.Shop, exported order.Order) Provider {
				put(s, exported)
				store := shopifytest.New(s, s.DB.Clock)
				return atShopify{store, store.Add(sold.order(t, c.fields...)), s}
			}, sold.order(t, `"id": "1001"`))
			s := d.Provider.(atShopify)
			d.tk.Approve()
			d.payByHand(s, shopifytest.Refund{Lines: order.Units{"1": 1}}, c.amounts...)
			d.Set(shopify.Kind, s.Values())
			d.Work()
			d.stands(4600, 0, c.amounts...)
			d.ask("T-2").Approve()
			d.stands(2800, 0, append(c.amounts, 1800)...)
		})
	}
}
