package payments

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/e2e/shoptest"
	"github.com/refundry/refundry/runtime/connectors"
	"github.com/refundry/refundry/runtime/connectors/shopify/shopifytest"
	"github.com/refundry/refundry/runtime/connectors/webhook"
)

const (
	asCredit   = `{"reason": "damaged", "lines": {"1": 1}, "remedy": "store_credit"}`
	asBlue     = `{"reason": "damaged", "lines": {"1": 1}, "remedy": "exchange", "for": "blue"}`
	twoRedCups = `"lines": [{"id": "1", "sku": "CUP", "title": "Cup", "variant": "Red", "quantity": 2, "unit_price": "20.00"},
		{"id": "2", "title": "Rest", "quantity": 1, "unit_price": "10.00"}]`
)

var cups = sale{"EUR", 2, "20.00", "10.00", "50.00"}

// cupsAtShopify is a shop that offers every remedy, with two red cups sold and a catalogue at Shopify.
func cupsAtShopify(t *testing.T, request string) (trial, atShopify) {
	t.Parallel()
	s := shoptest.NewUnder(t, shoptest.RemedyPolicy)
	store := connectShopify(s, cups.order(t, twoRedCups)).(atShopify)
	store.Edit(store.order, func() { store.order.Street = "1 Example Road" })
	cup := func(sku, variant string) order.Variant {
		return order.Variant{SKU: sku, Product: "cup", Title: "Cup", Variant: variant, Price: "20.00", Stock: new(3)}
	}
	store.Stock(cup("CUP", "Red"), cup("CUP-B2", "Black"), cup("CUP-B", "Blue"))
	s.Work()
	return trial{s, store, s.Ask("T-1", request)}, store
}

func TestShopifyIssuesCreditOnce(t *testing.T) {
	d, store := cupsAtShopify(t, asCredit)
	d.tk.Approve()
	d.wait(threeDays...)
	d.tk.Complete(gate.SendMessage).Is(ticket.Done, ticket.Remedied)
	d.stands(3000, 0)
	if got := fmt.Sprint(store.Credits()); got != "[gid://shopify/Customer/5001000 22.00 EUR]" {
		t.Errorf("the credits are %s", got)
	}
}

func TestCreditWithAnUnknownOutcomeIsNeverSentAgain(t *testing.T) {
	for fault, issued := range map[shopifytest.Fault]int{shopifytest.LoseAnswer: 1, shopifytest.ErrorAfter: 1, shopifytest.ErrorBefore: 0} {
		t.Run(fmt.Sprint(fault), func(t *testing.T) {
			d, store := cupsAtShopify(t, asCredit)
			store.Store.Next(fault)
			d.tk.Approve()
			d.wait(threeDays...)
			d.withFinance(ticket.OutcomeUnknown)
			if d.untold(); len(store.Credits()) != issued || store.Calls("Credit") != 1 {
				t.Errorf("%d calls issued %v", store.Calls("Credit"), store.Credits())
			}
		})
	}
}

func TestCreditThatShopifyCannotIssueGoesToFinance(t *testing.T) {
	for name, hinder := range map[string]func(atShopify){
		"a guest":  func(s atShopify) { s.Edit(s.order, func() { s.order.Guest = true }) },
		"declined": func(s atShopify) { s.Store.Next(shopifytest.Decline) },
	} {
		t.Run(name, func(t *testing.T) {
			d, store := cupsAtShopify(t, asCredit)
			hinder(store)
			d.tk.Approve().Give(gate.IssueCredit, "GC-1").Complete(gate.SendMessage).Is(ticket.Done, ticket.Remedied)
			if len(store.Credits()) > 0 {
				t.Errorf("Shopify issued %v too", store.Credits())
			}
		})
	}
}

func TestNewGoodsAreOneOrderAtShopifyThoughItsAnswerIsLost(t *testing.T) {
	d, store := cupsAtShopify(t, asBlue)
	if flags := d.tk.Pending().Flags; slices.Contains(flags, quote.VariantUnchecked) {
		t.Errorf("the catalogue was not read: %v", flags)
	}
	store.Store.Next(shopifytest.LoseAnswer)
	d.tk.Approve()
	d.wait(threeDays...)
	d.tk.Complete(gate.SendMessage).Is(ticket.Done, ticket.Remedied)
	d.stands(5000, 0)
	made := store.Created()
	if len(made) != 1 || fmt.Sprint(made[0].Email, made[0].ShippingAddress, made[0].LineItems) != "ana@example.com{1 Example Road} [{gid://shopify/ProductVariant/9002 1 {{0}}}]" {
		t.Errorf("the new orders are %v", made)
	}
}

func TestAReductionAtShopifyLeavesItsUnitOnTheOrder(t *testing.T) {
	d, store := cupsAtShopify(t, `{"reason": "damaged", "lines": {"1": 2}, "remedy": "partial_refund", "percent": 25}`)
	d.tk.Approve()
	d.wait(minutes...)
	d.refunded()
	store.Edit(store.order, func() {
		if taken := store.order.Taken("1"); taken != 0 {
			t.Errorf("%d cups were taken off the order", taken)
		}
	})
	d.Ask("T-2", `{"reason": "damaged", "lines": {"1": 2}}`).Approve()
	d.wait(minutes...)
	d.stands(1000, 0, 1000, 3000)
}

func TestTheRemediesWebhookGetsEachUnderOneKeyAndNothingToPay(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	bodies, calls := map[string]string{}, 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		body, _ := io.ReadAll(r.Body)
		bodies[r.Header.Get("Idempotency-Key")] = string(body)
		if calls++; calls == 1 {
			panic(http.ErrAbortHandler)
		}
		fmt.Fprintf(w, `{"id": "made-%d", "status": "succeeded"}`, len(bodies))
	}))
	t.Cleanup(server.Close)
	s := shoptest.NewUnder(t, shoptest.RemedyPolicy)
	put(s, cups.order(t, twoRedCups))
	ledger := s.Connect()
	_, err := s.Admin.SetConnector(t.Context(), webhook.Remedies, connectors.Values{"url": ledger.URL + "/", "secret": shoptest.Secret})
	s.Refused(err, fault.Invalid, "another URL")
	s.Set(webhook.Remedies, connectors.Values{"url": server.URL, "secret": shoptest.Secret})

	tk := s.Ask("T-1", `{"items": [{"line": "1", "quantity": 1, "reason": "damaged", "remedy": "store_credit"},
		{"line": "1", "quantity": 1, "reason": "damaged", "remedy": "replacement"}]}`).Approve()
	s.Pass(time.Minute)
	tk.Complete(gate.SendMessage).Is(ticket.Done, ticket.Remedied)
	ledger.Expect(t)
	mu.Lock()
	defer mu.Unlock()
	want := []string{
		`{"type":"goods","order":"ord_1","recipient":"ana@example.com","gift":false,"goods":[{"line":"1","quantity":1,"name":"Cup (Red)","sku":"CUP"}]}`,
		`{"type":"store_credit","order":"ord_1","recipient":"ana@example.com","gift":false,"store_credit":{"total":"22.00","bonus":"2.00","currency":"EUR"}}`,
	}
	if got := slices.Sorted(maps.Values(bodies)); !slices.Equal(got, want) {
		t.Errorf("the service got %q", got)
	}
}
