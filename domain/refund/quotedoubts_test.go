package refund_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/refund"
)

func TestOnlyWholePaymentsAreADoubleCharge(t *testing.T) {
	p, err := refund.ParsePolicy([]byte(`{version: v1, clauses: [
		{id: twice, text: Twice., when: {reason: [duplicate_charge]}, then: {outcome: refund}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	twice := refund.Claim{Request: refund.Request{Reason: refund.DuplicateCharge}, At: asked}
	// Each order comes to 100.00. With no amount, a person is asked.
	for amounts, want := range map[string]refund.Decimal{
		"100 100": "100.00", "100 100 100": "200.00", "60 60 40": "60.00",
		"130": "", "50 80": "", "130 130": "",
	} {
		t.Run(amounts, func(t *testing.T) {
			var payments []string
			for i, amount := range strings.Fields(amounts) {
				payments = append(payments, fmt.Sprintf(`{"id": "p%d", "status": "captured", "amount": %q}`, i, amount))
			}
			o := order(t, "USD", `"lines": [`+line("1", 1, "100.00")+`], "payments": [`+strings.Join(payments, ",")+"]")
			if want != "" {
				wantAmount(t, p.Quote(o, twice), want)
				return
			}
			wantCause(t, p.Quote(o, twice), refund.UnexplainedExcess, "a duty, a tip")
			overridden := twice
			overridden.Exception.Override = true
			if q := p.Quote(o, overridden); q.Outcome != refund.Grant {
				t.Errorf("an exception gives %s", q.Detail)
			}
		})
	}
}

func TestDatesThatCannotBeRightAskAPerson(t *testing.T) {
	p, err := refund.ParsePolicy([]byte(`{version: v1, clauses: [
		{id: window, text: 30 days., when: {within_days: 30}, then: {outcome: refund}},
		{id: late, text: Too late., then: {outcome: deny}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	now := time.Date(2026, 3, 20, 9, 0, 0, 0, time.UTC) // the ticket came on 8 March at 09:00
	const placed, mind, damaged = "2026-03-01T10:00:00Z", refund.ChangedMind, refund.Damaged
	for name, c := range map[string]struct {
		placed, delivered string
		reason            refund.Reason
		cause             refund.Cause
		words             string
	}{
		"a ticket before its order":        {"2026-03-11T10:00:00Z", "2026-03-14T10:00:00Z", mind, refund.TicketBeforeOrder, "2026-03-08, before the order was placed on 2026-03-11"},
		"a delivery in the future":         {placed, "2062-03-05T12:00:00Z", mind, refund.ParcelMisdated, "2062-03-05, which is in the future"},
		"a delivery before the order":      {placed, "2025-03-05T12:00:00Z", mind, refund.ParcelMisdated, "before the order"},
		"damage before the delivery":       {placed, "2026-03-15T12:00:00Z", damaged, refund.ParcelMisdated, "had the goods on 2026-03-08"},
		"asked for while it was under way": {placed, "2026-03-15T12:00:00Z", mind, "", ""},
		"bare dates, far to the west":      {"2026-03-08T12:00:00-11:00", "2026-03-08T12:00:00-11:00", damaged, "", ""},
		"the next day in another zone":     {placed, "2026-03-09T12:00:00Z", damaged, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			o := order(t, "USD", fmt.Sprintf(`"placed_at": %q, "lines": [%s], %s,
				"shipments": [{"status": "delivered", "lines": {"1": 1}, "delivered_at": %q}]`,
				c.placed, line("1", 1, "60.00"), paid("60.00"), c.delivered))
			request := refund.Claim{Request: refund.Request{Reason: c.reason}, At: asked, Now: now}
			if c.cause != "" {
				wantCause(t, p.Quote(o, request), c.cause, c.words)
				request.Exception.Override = true
			}
			wantAmount(t, p.Quote(o, request), "60.00")
		})
	}
}

func TestAnExceptionRefundsARemovedLineOnlyAsFarAsItWasPaid(t *testing.T) {
	lines := `"lines": [` + line("1", 1, "100.00") + `, {"id": "2", "title": "Scarf", "quantity": 1, "unit_price": "60.00", "removed": "yes"}],`
	p := policy(t, "")
	scarf := claim(refund.Units{"2": 1})
	o := order(t, "USD", lines+paid("160.00"))
	wantCause(t, p.Quote(o, scarf), refund.LineRemoved, "Scarf")
	scarf.Exception.Override = true
	q := p.Quote(o, scarf)
	if wantAmount(t, q, "60.00"); len(q.WaitsFor) > 0 {
		t.Errorf("it waits for %v", q.WaitsFor)
	}

	everything := claim(nil)
	everything.Exception.Override = true
	wantAmount(t, p.Quote(order(t, "USD", lines+paid("100.00")), everything), "100.00")
}
