package quote_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

func TestOnlyWholePaymentsAreADoubleCharge(t *testing.T) {
	p, err := policy.Parse([]byte(`{version: v1, clauses: [
		{id: twice, text: Twice., when: {reason: [duplicate_charge]}, then: {outcome: refund}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	twice := quote.Claim{Request: quote.Request{Reason: policy.DuplicateCharge}, At: quotetest.Asked}
	// Each order comes to 100.00. With no amount, a person is asked.
	for amounts, want := range map[string]money.Decimal{
		"100 100": "100.00", "100 100 100": "200.00", "60 60 40": "60.00",
		"130": "", "50 80": "", "130 130": "",
	} {
		t.Run(amounts, func(t *testing.T) {
			var payments []string
			for i, amount := range strings.Fields(amounts) {
				payments = append(payments, fmt.Sprintf(`{"id": "p%d", "status": "captured", "amount": %q}`, i, amount))
			}
			o := quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "100.00")+`], "payments": [`+strings.Join(payments, ",")+"]")
			if want != "" {
				quotetest.WantAmount(t, quote.For(p, o, twice), want)
				return
			}
			wantCause(t, quote.For(p, o, twice), quote.UnexplainedExcess, "a duty, a tip")
			overridden := twice
			overridden.Exception.Override = true
			if q := quote.For(p, o, overridden); q.Outcome != policy.Grant {
				t.Errorf("an exception gives %s", q.Detail)
			}
		})
	}
}

func TestDatesThatCannotBeRightAskAPerson(t *testing.T) {
	p, err := policy.Parse([]byte(`{version: v1, clauses: [
		{id: window, text: 30 days., when: {within_days: 30}, then: {outcome: refund}},
		{id: late, text: Too late., then: {outcome: deny}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	now := time.Date(2026, 3, 20, 9, 0, 0, 0, time.UTC) // the ticket came on 8 March at 09:00
	const placed, mind, damaged = "2026-03-01T10:00:00Z", policy.ChangedMind, policy.Damaged
	for name, c := range map[string]struct {
		placed, delivered string
		reason            policy.Reason
		cause             quote.Cause
		words             string
	}{
		"a ticket before its order":        {"2026-03-11T10:00:00Z", "2026-03-14T10:00:00Z", mind, quote.TicketBeforeOrder, "2026-03-08, before the order was placed on 2026-03-11"},
		"a delivery in the future":         {placed, "2062-03-05T12:00:00Z", mind, quote.ParcelMisdated, "2062-03-05, which is in the future"},
		"a delivery before the order":      {placed, "2025-03-05T12:00:00Z", mind, quote.ParcelMisdated, "before the order"},
		"damage before the delivery":       {placed, "2026-03-15T12:00:00Z", damaged, quote.ParcelMisdated, "had the goods on 2026-03-08"},
		"asked for while it was under way": {placed, "2026-03-15T12:00:00Z", mind, "", ""},
		"bare dates, far to the west":      {"2026-03-08T12:00:00-11:00", "2026-03-08T12:00:00-11:00", damaged, "", ""},
		"the next day in another zone":     {placed, "2026-03-09T12:00:00Z", damaged, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			o := quotetest.Order(t, "USD", fmt.Sprintf(`"placed_at": %q, "lines": [%s], %s,
				"shipments": [{"status": "delivered", "lines": {"1": 1}, "delivered_at": %q}]`,
				c.placed, quotetest.Line("1", 1, "60.00"), quotetest.Paid("60.00"), c.delivered))
			request := quote.Claim{Request: quote.Request{Reason: c.reason}, At: quotetest.Asked, Now: now}
			if c.cause != "" {
				wantCause(t, quote.For(p, o, request), c.cause, c.words)
				request.Exception.Override = true
			}
			quotetest.WantAmount(t, quote.For(p, o, request), "60.00")
		})
	}
}

func TestAnExceptionRefundsARemovedLineOnlyAsFarAsItWasPaid(t *testing.T) {
	lines := `"lines": [` + quotetest.Line("1", 1, "100.00") + `, {"id": "2", "title": "Scarf", "quantity": 1, "unit_price": "60.00", "removed": "yes"}],`
	p := quotetest.Policy(t, "")
	scarf := quotetest.Claim(order.Units{"2": 1})
	o := quotetest.Order(t, "USD", lines+quotetest.Paid("160.00"))
	wantCause(t, quote.For(p, o, scarf), quote.LineRemoved, "Scarf")
	scarf.Exception.Override = true
	q := quote.For(p, o, scarf)
	if quotetest.WantAmount(t, q, "60.00"); len(q.WaitsFor) > 0 {
		t.Errorf("it waits for %v", q.WaitsFor)
	}

	everything := quotetest.Claim(nil)
	everything.Exception.Override = true
	quotetest.WantAmount(t, quote.For(p, quotetest.Order(t, "USD", lines+quotetest.Paid("100.00")), everything), "100.00")
}
