// Package quotetest makes small orders, policies and claims for tests.
package quotetest

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// Asked is when a Claim is made.
var Asked = time.Date(2026, 3, 8, 9, 0, 0, 0, time.UTC)

// Policy has one clause that refunds everything. then is more YAML for its "then".
func Policy(t testing.TB, then string) *policy.Policy {
	t.Helper()
	const source = "{version: v1, clauses: [{id: all, text: All is refunded., then: {outcome: refund, %s}}]}"
	p, err := policy.Parse(fmt.Appendf(nil, source, then))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Order parses the fields of an order in the public format.
func Order(t testing.TB, currency, fields string) order.Order {
	t.Helper()
	var public order.Public
	source := fmt.Appendf(nil, `{"id": "o", "currency": %q, %s}`, currency, fields)
	if err := json.Unmarshal(source, &public); err != nil {
		t.Fatal(err)
	}
	o, err := order.Parse(public)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// Line is the JSON of an order's line.
func Line(id string, quantity int, price string) string {
	return fmt.Sprintf(`{"id": %q, "title": "Item", "quantity": %d, "unit_price": %q}`, id, quantity, price)
}

// Paid is the JSON of an order's payments: one captured card payment.
func Paid(amount string) string {
	return fmt.Sprintf(`"payments": [{"id": "p", "method": "card", "status": "captured", "amount": %q}]`, amount)
}

// Claim asks for some units, or with nil for the whole order, after a change of mind.
func Claim(lines order.Units) quote.Claim {
	return quote.Claim{Request: quote.Request{Reason: policy.ChangedMind, Lines: lines}, Ticket: "T", At: Asked}
}

// WantAmount fails the test unless the quote refunds that amount.
func WantAmount(t testing.TB, q quote.Quote, amount money.Decimal) {
	t.Helper()
	if got := q.Currency.Decimal(q.Amount); q.Outcome != policy.Grant || got != amount {
		t.Fatalf("got %s of %s (%s), want a refund of %s", q.Outcome, got, q.Detail, amount)
	}
}

// After returns the order once the quote is paid, and its new goods are delivered.
func After(o order.Order, q quote.Quote) order.Order {
	action := fmt.Sprint("act", len(o.Refunds), "_", len(o.Shipments))
	o.Refunds = slices.Clone(o.Refunds)
	for _, payout := range q.Payouts() {
		for _, tender := range payout.Tenders {
			row := q.Row(payout.Means, tender, "T", action)
			row.ID = order.RefundID(fmt.Sprint(action, payout.Means, row.Payment))
			row.Status = order.Succeeded
			o.Refunds = append(o.Refunds, row)
		}
		if payout.Means == policy.InGoods {
			parcel := q.Parcel("T", action)
			parcel.ID = order.ShipmentID(order.SentPrefix + action)
			parcel.Status = order.Delivered
			parcel.ShippedAt, parcel.DeliveredAt = Asked, Asked
			o = o.WithSent(parcel, o.Statement())
		}
	}
	return o
}
