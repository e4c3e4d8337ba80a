package payments

import (
	"slices"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors/shopify"
	"github.com/refundry/refundry/runtime/connectors/shopify/shopifytest"
	"github.com/refundry/refundry/runtime/connectors/stripe/stripetest"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

var oneItem = sale{"USD", 1, "45.00", "105.00", "150.00"}

func (d trial) refundedInAll() money.Amount { return d.tk.Load().Order.Merged().Balance().Refunded }

func offersMoney(tk *shoptest.Ticket) bool {
	return tk.Load().Last(func(a *ticket.Action) bool { return a.Pending() && a.Kind.Pays() }) != nil
}

// listable reports whether finance can put the ticket's payment on a list without looking the order up.
func (d trial) listable() bool {
	action := d.tk.Load().PaymentAction()
	left, err := d.Finance.ClaimList(d.Context(), []desk.Wanted{{Key: action.Main().Key, FreshExport: true}})
	d.Must(err)
	return len(left) == 0
}

func TestAnExportWithoutReferencesForgetsNothingThatTheProviderSaid(t *testing.T) {
	for name, happen := range map[string]func(atStripe){
		"a dispute": func(s atStripe) { s.Dispute("1", "needs_response") },
		"a refund":  func(s atStripe) { s.RefundInDashboard("1", 4500) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newTrial(t, connectStripe, oneItem.order(t))
			happen(d.Provider.(atStripe))
			if d.hear(); offersMoney(d.tk) {
				t.Fatal("Stripe's news did not stop the refund")
			}
			put(d.Shop, oneItem.order(t))
			if d.Work(); offersMoney(d.tk) {
				t.Errorf("the refund is offered again, with the flags %v", d.tk.Pending().Flags)
			}
		})
	}
}

func TestConnectingShopifyForgetsNoRefundThatStripeReported(t *testing.T) {
	order := oneItem.order(t, `"id": "1001"`)
	d := newTrial(t, connectStripe, order)
	d.Provider.(atStripe).RefundInDashboard("1", 4500)
	d.hear()
	d.tk.Is(ticket.NeedsPerson, ticket.Why(quote.UnexplainedRefund))
	store := shopifytest.New(t, d.DB.Clock)
	there := store.Add(order)
	d.Set(shopify.Kind, store.Values())
	if d.Work(); offersMoney(d.tk) {
		flags := d.tk.Pending().Flags
		d.tk.Approve()
		t.Errorf("Stripe has paid %v, and Shopify %d more, with the flags %v", d.Paid(), len(store.Sent(there)), flags)
	}
}

func TestAnOrderThatShopifyBringsUnderAnotherIDIsNotRefundedAgain(t *testing.T) {
	o := oneItem.order(t)
	d := newTrial(t, connectStripe, o)
	d.tk.Approve()
	d.refunded()
	store := shopifytest.New(t, d.DB.Clock)
	there := store.Add(o)
	d.Set(shopify.Kind, store.Values())
	d.Work()
	for id, name := range map[ticket.ID]string{"T-2": "#1001", "T-3": "1001"} {
		again := d.Submit(ticket.Ticket{ID: id, Order: name, Request: &quote.Request{Reason: policy.Damaged, Lines: order.Units{"1": 1}}})
		if offersMoney(again) {
			flags := again.Pending().Flags
			again.Approve()
			t.Errorf("asked about %s: Stripe has paid %v, and Shopify %d more, with the flags %v", name, d.Paid(), len(store.Sent(there)), flags)
		}
	}
}

func TestAnImportThatChangesThePaymentVoidsItsApproval(t *testing.T) {
	d := newTrial(t, connectStripe, oneItem.order(t))
	gateway, other := d.Provider.(atStripe), oneItem.order(t)
	gateway.Put(stripetest.Payment{Name: "2", Currency: "USD", Amount: 15000})
	d.Must(d.Decide(d.Finance, d.tk.Offers("45.00"), ticket.Approve, ""))
	other.Payments[0].Reference = "pi_2"
	put(d.Shop, other)
	if d.Work(); slices.ContainsFunc(gateway.Refunds(), func(r stripetest.Refund) bool { return r.Intent == "pi_2" }) {
		t.Error("a refund that was approved on pi_1 went to pi_2")
	}
}

func TestAnExportThatWasIgnoredIsNoFreshImport(t *testing.T) {
	d := newTrial(t, connectShopify, oneItem.order(t))
	d.Down(true)
	d.tk.Approve()
	d.wait(25 * time.Hour)
	d.tk.Task(gate.IssueRefund)
	if d.listable() {
		t.Fatal("a day-old read stands in for looking the order up")
	}
	put(d.Shop, oneItem.order(t, `"id": "1001"`, `"refunds": [{"id": "admin", "status": "succeeded", "amount": "45.00"}]`))
	if d.Work(); d.listable() {
		t.Error("an export that shows the refund as paid let finance list it unseen")
	}
}

func TestAStripeRefundThatFailsAfterShopifyWasConnectedIsOwed(t *testing.T) {
	o := oneItem.order(t, `"id": "1001"`)
	d := newTrial(t, connectStripe, o)
	d.tk.Approve()
	d.refunded()
	store := shopifytest.New(t, d.DB.Clock)
	store.Add(o)
	d.Set(shopify.Kind, store.Values())
	d.Work()
	d.Settle(order.Failed)
	d.hear()
	d.wait(threeDays...)
	d.withFinance(ticket.RefundFailed)
}

func TestAnImportedOrderThatShopifyTookOverIsRefundedThere(t *testing.T) {
	order := oneItem.order(t)
	d := newTrial(t, connectStripe, order)
	store := shopifytest.New(t, d.DB.Clock)
	there := store.Add(order)
	d.Set(shopify.Kind, store.Values())
	d.Work()
	if d.tk.Approve(); len(store.Sent(there)) != 1 || len(d.Paid()) > 0 {
		t.Errorf("Shopify refunded %d times, and Stripe %v", len(store.Sent(there)), d.Paid())
	}
}

func TestAFileCannotAddAShopifyOrderUnderAnotherID(t *testing.T) {
	d := newTrial(t, connectShopify, oneItem.order(t))
	if stored, err := d.Support.PutOrders(t.Context(), []order.Order{oneItem.order(t)}); err == nil {
		t.Errorf("it was not refused: %+v", stored)
	}
}
