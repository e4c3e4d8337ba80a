package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// outcome sums up a result line: "draft_ready 88.00 [return] [converted_currency]", or "escalated line_removed".
func outcome(line map[string]any) string {
	if line["amount"] == nil {
		return fmt.Sprint(line["stop_reason"], " ", line["why"])
	}
	text := fmt.Sprint(line["stop_reason"], " ", line["amount"])
	for _, key := range []string{"waits_for", "flags"} {
		if list, _ := line[key].([]any); len(list) > 0 {
			text += fmt.Sprint(" ", list)
		}
	}
	return text
}

// Each folder has the shape of something that real Shopify exports do.
func TestRealExportsGiveTheRightAmounts(t *testing.T) {
	const unclear = "escalated unclear_request"
	const afterReturn = "draft_ready 100.00 [return]"
	for _, c := range []struct {
		folder, orders, tickets string
		want                    []string
		// tells is in the first ticket's detail.
		tells string
	}{
		{"duty-or-tip", "orders", "tickets", []string{
			"escalated no_overcharge", "escalated no_overcharge", "draft_ready 256.00 [converted_currency]", "draft_ready 80.00",
		}, "286.00 USD"},
		{"tip-row", "orders", "tickets", []string{"draft_ready 70.00"}, ""},
		{"shipping-tax", "orders", "tickets", []string{"draft_ready 88.00"}, ""},
		{"edited-order", "orders", "tickets", []string{
			"escalated line_removed", "escalated line_removed", "draft_ready 100.00",
		}, "Wool Scarf (Grey)"},
		{"edited-order", "orders-new", "tickets", []string{
			"escalated line_removed", "draft_ready 160.00", "draft_ready 100.00",
		}, "Wool Scarf (Grey)"},
		{"converted-currency", "orders", "tickets", []string{
			"draft_ready 90.00", "draft_ready 92.57 [converted_currency]", "draft_ready 92.11 [converted_currency]",
			"denied already_refunded",
		}, ""},
		// The built-in reader does not follow the wording of the first ticket. The form below asks for the same.
		{"add-on-lines", "orders", "tickets", []string{
			"draft_ready 85.00", "draft_ready 70.00", "draft_ready 70.00", "draft_ready 74.00",
		}, ""},
		{"add-on-lines", "orders", "form", []string{"draft_ready 85.00", "draft_ready 70.00"}, ""},
		{"add-on-lines", "orders", "more", []string{
			"escalated only_add_ons", "draft_ready 70.00", "draft_ready 70.00", unclear, unclear,
		}, "Parcel Protection"},
		{"tip-row", "unshipped", "only-the-tip", []string{unclear, unclear, unclear, "draft_ready 77.00", unclear, unclear}, ""},
		{"free-lines", "orders", "tickets", []string{"escalated nothing_to_pay", "draft_ready 70.00"}, "Cotton Strap cost nothing"},
		{"does-not-fit", "orders", "tickets", []string{afterReturn, afterReturn, afterReturn, afterReturn}, ""},
		{"does-not-fit", "orders", "more", []string{
			"escalated delivery_unknown", unclear, afterReturn, afterReturn,
			"escalated delivery_unknown", "escalated ticket_before_order",
		}, ""},
		{"cash-or-no-address", "orders", "tickets", []string{
			"escalated nothing_captured", "escalated order_without_address",
		}, "record the payment"},
	} {
		t.Run(c.folder+"/"+c.orders+"/"+c.tickets, func(t *testing.T) {
			t.Parallel()
			path := func(name string) string { return filepath.Join("testdata", "exports", c.folder, name+".csv") }
			printed := (&site{TB: t}).run("investigate", "--json", "--orders", path(c.orders), "--tickets", path(c.tickets))
			lines := jsonLines(t, printed)
			if len(lines) != len(c.want) {
				t.Fatalf("got %d results, want %d", len(lines), len(c.want))
			}
			for i, line := range lines {
				if got := outcome(line); got != c.want[i] {
					t.Errorf("%s: got %s (%v), want %s", line["id"], got, line["detail"], c.want[i])
				}
			}
			if detail := fmt.Sprint(lines[0]["detail"]); !strings.Contains(detail, c.tells) {
				t.Errorf("a person is told %q, want %q", detail, c.tells)
			}
		})
	}
}
