package refund_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/refund"
)

var asked = time.Date(2026, 3, 8, 9, 0, 0, 0, time.UTC)

func policy(t testing.TB, then string) *refund.Policy {
	t.Helper()
	p, err := refund.ParsePolicy([]byte("{version: v1, clauses: [{id: all, text: All is refunded., then: {outcome: refund, " + then + "}}]}"))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// order parses the fields of an order in the public format.
func order(t testing.TB, currency, fields string) refund.Order {
	t.Helper()
	var public refund.PublicOrder
	if err := json.Unmarshal(fmt.Appendf(nil, `{"id": "o", "currency": %q, %s}`, currency, fields), &public); err != nil {
		t.Fatal(err)
	}
	o, err := refund.ParseOrder(public)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func line(id string, quantity int, price string) string {
	return fmt.Sprintf(`{"id": %q, "title": "Item", "quantity": %d, "unit_price": %q}`, id, quantity, price)
}

func paid(amount string) string {
	return fmt.Sprintf(`"payments": [{"id": "p", "method": "card", "status": "captured", "amount": %q}]`, amount)
}

func claim(lines refund.Units) refund.Claim {
	return refund.Claim{Request: refund.Request{Reason: refund.ChangedMind, Lines: lines}, Ticket: "T", At: asked}
}

func wantAmount(t testing.TB, q refund.Quote, amount refund.Decimal) {
	t.Helper()
	if got := q.Currency.Decimal(q.Amount); q.Outcome != refund.Grant || got != amount {
		t.Fatalf("got %s of %s (%s), want a refund of %s", q.Outcome, got, q.Detail, amount)
	}
}

// after returns the order once the quote is paid.
func after(o refund.Order, q refund.Quote) refund.Order {
	action := fmt.Sprint("act", len(o.Refunds))
	o.Refunds = append([]refund.Refund{}, o.Refunds...)
	for _, tender := range q.Tenders {
		o.Refunds = append(o.Refunds, refund.Refund{
			ID: refund.RefundID(action + string(tender.Payment)), Action: action, Payment: tender.Payment, Status: refund.Succeeded,
			Amount: tender.Amount, PurposeOf: q.Purpose(), Own: new(q.Own("T")),
		})
	}
	return o
}
