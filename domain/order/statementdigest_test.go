package order_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

// richStatement uses every field of a fact, and characters that JSON escapes.
func richStatement(t testing.TB) order.Statement {
	const stored = `{"version": 2, "facts": [
		{"of": "refund", "id": "r<1>", "sku": "A&B \"台灯\"\n", "quantity": 3, "amount": 1250, "status": "paid",
			"payment": "pay_9", "fingerprint": "0a1b", "units": {"2": 7, "10": 1},
			"purpose": {"lines": {"1": 1}, "shipping": 5, "goodwill": true, "overcharge": true, "duties": 2, "tip": 3,
				"against": "T-1"},
			"left": "2026-03-01T10:00:00Z", "arrived": "2026-03-06T11:30:00Z"},
		{"of": "refund", "id": "r2", "amount": 1, "purpose": {"lines": {}}},
		{"of": "line", "id": "10", "quantity": 1}, {"of": "line", "id": "1", "quantity": 1},
		{"of": "shipping"}, {"of": "shipping"}]}`
	var statement order.Statement
	if err := json.Unmarshal([]byte(stored), &statement); err != nil {
		t.Fatal(err)
	}
	return statement
}

func TestStoredDigestsStillMatch(t *testing.T) {
	const want = "v2:81b1c3a7b20a11bd5ade16adc31a97972ff875a59b96c8d29420dcb9a2d5ad42"
	if got := richStatement(t).Digest(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryFieldOfAFactCounts(t *testing.T) {
	rich := richStatement(t).Facts[0]
	rich.Replaces = order.Units{"2": 1}
	now, other := quotetest.Order(t, "USD", lamps), reflect.ValueOf(rich)
	for i := range other.NumField() {
		name := other.Type().Field(i).Name
		if other.Field(i).IsZero() {
			t.Errorf("richStatement must give %s a value", name)
		}
		earlier := now.Statement()
		reflect.ValueOf(&earlier.Facts[0]).Elem().Field(i).Set(other.Field(i))
		if !now.Since(earlier).Any() || !now.MoneySince(earlier).Any() {
			t.Errorf("another %s is not seen as a change", name)
		}
	}
}
