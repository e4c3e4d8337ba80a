package imports_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/order"
)

const wooHeader = "Order Number,Email (Billing),Order Status,Payment Method Title,Order Subtotal Amount,Cart Discount Amount," +
	"Order Shipping Amount,Order Total Tax Amount,Order Total Amount,Order Refund Amount,Item Name,Quantity (- Refund),Item Cost"

// wooOrder reads one order in dollars from its sums and its lines, and says what it has.
func wooOrder(t *testing.T, moreHeadings, sums string, lines ...string) string {
	t.Helper()
	dollars, err := imports.ReadMapping(strings.NewReader("{kind: orders, values: {currency: USD}}"))
	if err != nil {
		t.Fatal(err)
	}
	text := wooHeader + moreHeadings + "\n"
	for _, line := range lines {
		text += "7,ana@example.com," + sums + "," + line + "\n"
	}
	var orders []order.Order
	file := imports.File{Reader: strings.NewReader(text), Zone: time.UTC, Mappings: []imports.Mapping{dollars}}
	report, err := imports.Orders(file, imports.Keep(&orders))
	if err != nil || report.Rejected > 0 {
		return fmt.Sprint(report.Problems, err)
	}
	o := orders[0]
	var said []string
	for _, line := range o.Lines {
		said = append(said, fmt.Sprintf("%d %s %d+%d", line.Quantity, line.Title, order.Net(line), line.Tax))
	}
	said = append(said, fmt.Sprintf("shipping %d+%d", o.Shipping.Price, o.Shipping.Tax), string(o.Payments[0].Status))
	if len(o.Shipments) > 0 {
		said = append(said, "shipped")
	}
	if o.TaxEstimated {
		said = append(said, "tax estimated")
	}
	if o.Total() != o.Payments[0].Amount {
		t.Errorf("%v comes to %d, and %d was paid", said, o.Total(), o.Payments[0].Amount)
	}
	return strings.Join(said, ", ")
}

func TestWooCommercesSumsAreWorkedOut(t *testing.T) {
	// The sums are: status, method, subtotal, discount, shipping, tax, total, refunded.
	for name, c := range map[string]struct {
		headings, sums string
		lines          []string
		want           string
	}{
		"a price is after its discount": {"", "Completed,Card,100,10,5,0,95,0", []string{"Lamp,1,54", "Scarf,1,36"},
			"1 Lamp 5400+0, 1 Scarf 3600+0, shipping 500+0, captured, shipped"},
		"a rounded price": {"", "Processing,Card,30,20,0,0,10,0", []string{"Pen,3,3.33"},
			"3 Pen 1000+0, shipping 0+0, captured"},
		"a fee": {"", "Completed,Card,60,0,5,0,68,0", []string{"Lamp,1,60"},
			"1 Lamp 6000+0, 1 Fees 300+0, shipping 500+0, captured, shipped"},
		"all units refunded": {"", "Refunded,Card,180,0,0,0,180,180", []string{"Lamp,0,60"},
			"3 Lamp 18000+0, shipping 0+0, captured, shipped"},
		"some units refunded": {"", "Completed,Card,170,0,0,0,170,85", []string{"Lamp,1,60", "Scarf,1,25"},
			"2 Lamp 12000+0, 2 Scarf 5000+0, shipping 0+0, captured, shipped"},
		"refunded units of either line": {"", "Completed,Card,75,0,0,0,75,25", []string{"Hat,1,25", "Scarf,1,25"},
			"1 Hat 2500+0, 1 Scarf 2500+0, 1 Goods that were refunded 2500+0, shipping 0+0, captured, shipped"},
		"tax that may be on shipping": {"", "Completed,Card,80,0,20,10,110,0", []string{"Lamp,1,80"},
			"1 Lamp 8000+800, shipping 2000+200, captured, shipped, tax estimated"},
		"the shipping's tax": {",Order Shipping Tax Amount", "Completed,Card,80,0,20,8,108,0", []string{"Lamp,1,80,0"},
			"1 Lamp 8000+800, shipping 2000+0, captured, shipped"},
		"each line's tax": {",Order Line Tax", "Completed,Card,80,0,20,7,107,0", []string{"Lamp,1,50,5", "Book,1,30,0"},
			"1 Lamp 5000+500, 1 Book 3000+0, shipping 2000+200, captured, shipped"},
		"on hold": {"", "On hold,Transfer,60,0,0,0,60,0", []string{"Lamp,1,60"},
			"1 Lamp 6000+0, shipping 0+0, authorized"},
		"cash that has yet to come": {"", "Processing,Cash on delivery,60,0,0,0,60,0", []string{"Lamp,1,60"},
			"1 Lamp 6000+0, shipping 0+0, authorized"},
		"a missing row":       {"", "Completed,Card,85,0,0,0,85,0", []string{"Lamp,1,60"}, "a row may be missing"},
		"a shop's own status": {"", "Packed,Card,60,0,0,0,60,0", []string{"Lamp,1,60"}, "say what it means"},
	} {
		got := wooOrder(t, c.headings, c.sums, c.lines...)
		rejected := strings.HasPrefix(got, "[line") && strings.Contains(got, c.want)
		if got != c.want && !rejected {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAStoresOwnJSONIsNamed(t *testing.T) {
	expect(t, map[string]reading{
		"Shopify's list":    {text: `{"orders": [{"id": 1, "line_items": []}]}`, want: "[] this is JSON from Shopify's API"},
		"Shopify's GraphQL": {text: `{"data": {"order": {"lineItems": {"nodes": []}}}}`, want: "[] this is JSON from Shopify's API"},
		"WooCommerce's":     {text: `[{"id": 1, "order_key": "k", "line_items": []}]`, want: "[] this is JSON from WooCommerce's API"},
		"ours, with more":   {text: `{"id": "1", "currency": "dollars", "lines": [], "line_items": []}`, want: "[line 1 (1): "},
	})
}
