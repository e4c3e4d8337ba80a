package imports_test

import (
	"encoding/csv"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/imports"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// shopifyOrder reads an export of one order. head is its own cells, as "Total=88.00; Taxes=8.00".
// Each line is "quantity; name; price; status", and then "exempt" or "no parcel" where that holds.
func shopifyOrder(t *testing.T, head string, lines ...string) order.Order {
	t.Helper()
	cells := map[string]string{
		"Name": "#1", "Email": "ana@example.com", "Financial Status": "paid", "Currency": "USD", "Billing Country": "US",
		"Shipping": "0", "Taxes": "0", "Discount Amount": "0", "Refunded Amount": "0", "Fulfilled at": "2026-06-02",
	}
	for pair := range strings.SplitSeq(head, "; ") {
		heading, value, _ := strings.Cut(pair, "=")
		cells[heading] = value
	}
	headings := slices.Sorted(maps.Keys(cells))
	rows := [][]string{append(slices.Clone(headings), "Lineitem quantity", "Lineitem name", "Lineitem price",
		"Lineitem fulfillment status", "Lineitem taxable", "Lineitem requires shipping")}
	for _, line := range lines {
		var row []string
		for _, heading := range headings {
			row = append(row, cells[heading])
		}
		cells = map[string]string{"Name": "#1"}
		unless := func(word string) string {
			return map[bool]string{true: "false", false: "true"}[strings.Contains(line, word)]
		}
		rows = append(rows, slices.Concat(row, strings.Split(line, "; ")[:4], []string{unless("exempt"), unless("no parcel")}))
	}
	var file strings.Builder
	if err := csv.NewWriter(&file).WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	orders, problems := all(imports.Orders, file.String())
	if len(orders) != 1 {
		t.Fatalf("got %d orders: %s", len(orders), problems)
	}
	return orders[0]
}

// refundOf is the amount for some lines, or with none for the whole order, or else why a person decides.
func refundOf(t *testing.T, o order.Order, lines ...order.LineID) string {
	t.Helper()
	p, err := policy.Parse([]byte(
		`{version: v1, clauses: [{id: all, text: All., then: {outcome: refund, shipping: whole_order}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	claim := quote.Claim{At: time.Date(2026, 6, 8, 9, 0, 0, 0, time.UTC)}
	claim.Request = quote.Request{Reason: policy.Damaged, Lines: order.Units{}}
	for _, line := range lines {
		claim.Lines[line] = order.MaxQuantity
	}
	quote := quote.For(p, o, claim)
	if quote.Outcome != policy.Grant {
		return string(quote.Cause)
	}
	return string(quote.Currency.Decimal(quote.Amount))
}

func TestAShopifyOrderGivesBackWhatWasPaidOrAsksAPerson(t *testing.T) {
	const (
		lamp, book       = "1; Lamp; 80.00; fulfilled", "1; Book; 20.00; fulfilled"
		newLamp, newBook = "1; Lamp; 80.00; pending", "1; Book; 20.00; pending"
		tip              = "1; Tip; 5.00; not_eligible; exempt; no parcel"
		grey, red        = "1; Scarf - Grey; 60.00; pending", "1; Scarf - Red; 60.00; fulfilled"
		tenPercent       = "; Tax 1 Name=State Tax 10%; Tax 1 Value="
		britain          = "; Currency=EUR; Billing Country=GB"
	)
	for name, c := range map[string]struct {
		head  string
		lines []string
		// first is the refund of the first line, and whole that of the order.
		first, whole string
	}{
		"tax on the goods only": {
			"Subtotal=100.00; Shipping=40.00; Taxes=10.00; Total=150.00" + tenPercent + "10.00",
			[]string{lamp, book}, "88.00", "150.00"},
		"tax on shipping, after a discount": {
			"Subtotal=90.00; Discount Amount=10.00; Shipping=40.00; Taxes=13.00; Total=143.00" + tenPercent + "13.00",
			[]string{lamp, book}, "79.20", "143.00"},
		"tax on shipping that had a discount": {
			"Subtotal=100.00; Discount Amount=30.00; Shipping=40.00; Taxes=11.00; Total=121.00" + tenPercent + "11.00",
			[]string{lamp, book}, "88.00", "121.00"},
		"tax on shipping, and an exempt line": {
			"Subtotal=100.00; Shipping=40.00; Taxes=12.00; Total=152.00" + tenPercent + "12.00",
			[]string{lamp, book + "; exempt"}, "88.00", "152.00"},
		"only one of two taxes on shipping": {
			"Subtotal=100.00; Shipping=40.00; Taxes=14.00; Total=154.00; Tax 1 Name=GST 5%; Tax 1 Value=7.00; Tax 2 Name=PST 7%; Tax 2 Value=7.00",
			[]string{lamp, book}, "89.60", "154.00"},
		"a rate for each line": {
			"Subtotal=100.00; Shipping=10.00; Taxes=19.00; Total=129.00; Tax 1 Name=VAT 20%; Tax 1 Value=18.00; Tax 2 Name=VAT 5%; Tax 2 Value=1.00",
			[]string{lamp, book}, "96.00", "129.00"},
		"a rate that either of two lines could have": {
			"Subtotal=160.00; Taxes=8.00; Total=168.00" + tenPercent + "8.00",
			[]string{lamp, "1; Shirt; 80.00; fulfilled"}, "shares_unknown", "168.00"},
		"a rate that fits nothing": {
			"Subtotal=100.00; Shipping=40.00; Taxes=11.11; Total=151.11" + tenPercent + "11.11",
			[]string{lamp, book}, "shares_unknown", "151.11"},
		"tax included, whatever its rate fits": {
			"Subtotal=100.00; Shipping=40.00; Taxes=11.11; Total=140.00" + tenPercent + "11.11",
			[]string{lamp, book}, "80.00", "140.00"},
		"a tip, duties and tax on shipping, delivered": {
			"Subtotal=100.00; Shipping=40.00; Taxes=14.00; Duties=12.00; Total=171.00" + tenPercent + "14.00",
			[]string{lamp, tip, book}, "88.00", "154.00"},
		"the same, cancelled": {
			"Subtotal=100.00; Shipping=40.00; Taxes=14.00; Duties=12.00; Total=171.00" + tenPercent + "14.00",
			[]string{newLamp, tip, newBook}, "88.00", "171.00"},
		"a tip and duties with tax included, and free shipping": {
			"Subtotal=90.00; Discount Amount=50.00; Shipping=40.00; Taxes=15.00; Duties=12.00; Total=107.00",
			[]string{lamp, book, tip}, "72.00", "90.00"},
		"a tip in another language, beside an add-on": {
			"Subtotal=104.00; Total=109.00",
			[]string{lamp, book, "1; Schutz; 4.00; not_eligible; no parcel", "1; Trinkgeld; 5.00; not_eligible; no parcel"},
			"80.00", "100.00"},
		"a product that is called Tip": {
			"Subtotal=85.00; Total=85.00", []string{"1; Tip; 5.00; fulfilled", lamp}, "5.00", "85.00"},
		"a total that nothing explains": {
			"Subtotal=100.00; Total=112.00", []string{lamp, book}, "payments_differ", "payments_differ"},
		"edited, with tax and shipping": {
			"Fulfillment Status=fulfilled; Subtotal=200.00; Shipping=10.00; Taxes=20.00; Total=230.00; Outstanding Balance=66.00" + tenPercent + "20.00",
			[]string{lamp, grey, red}, "88.00", "164.00"},
		"edited, with a discount that may be on any line": {
			"Fulfillment Status=fulfilled; Subtotal=186.00; Discount Amount=14.00; Total=186.00",
			[]string{lamp, grey, red}, "shares_unknown", "line_removed"},
		"edited and partly fulfilled": {
			"Fulfillment Status=partial; Subtotal=220.00; Total=220.00; Outstanding Balance=60.00",
			[]string{newLamp, newBook, grey, red}, "payments_differ", "payments_differ"},
		"perhaps edited, in an export with no balance": {
			"Fulfillment Status=partial; Subtotal=200.00; Total=200.00", []string{newLamp, grey, red}, "80.00", "line_removed"},
		"two colours, all paid for": {
			"Fulfillment Status=partial; Subtotal=120.00; Total=120.00; Outstanding Balance=0.00",
			[]string{grey, red}, "60.00", "120.00"},
		"a quantity that was lowered": {
			"Fulfillment Status=fulfilled; Subtotal=140.00; Total=140.00",
			[]string{lamp, "3; Book; 20.00; partial"}, "80.00", "line_removed"},
		"converted, and the lines are a cent above the total": {
			"Subtotal=92.57; Total=92.57" + britain, []string{"3; Mug; 30.86; fulfilled"}, "92.57", "92.57"},
		"converted, and the lines are a cent below it": {
			"Subtotal=92.57; Shipping=5.11; Total=97.69" + britain, []string{"4; Mug; 23.14; fulfilled"}, "97.67", "97.67"},
		"converted, with more than cents outstanding": {
			"Subtotal=80.00; Total=80.00; Outstanding Balance=5.00" + britain, []string{lamp}, "payments_differ", "payments_differ"},
		"a cent outstanding at home": {
			"Subtotal=80.00; Total=80.00; Outstanding Balance=0.01", []string{lamp}, "payments_differ", "payments_differ"},
	} {
		t.Run(name, func(t *testing.T) {
			order := shopifyOrder(t, c.head, c.lines...)
			if first, whole := refundOf(t, order, "1"), refundOf(t, order); first != c.first || whole != c.whole {
				t.Errorf("got %s and %s, want %s and %s", first, whole, c.first, c.whole)
			}
		})
	}
}

func TestTaxThatPricesIncludeIsSharedByItsRate(t *testing.T) {
	order := shopifyOrder(t, "Subtotal=120.00; Shipping=12.00; Taxes=22.00; Total=132.00; Tax 1 Name=VAT 20%; Tax 1 Value=22.00",
		"1; Lamp; 120.00; fulfilled")
	if !order.TaxesIncluded || order.Lines[0].Tax != 2000 || order.Shipping.Tax != 200 {
		t.Errorf("got %+v", order)
	}
}

func TestAnExportFromBeforeAnEditDoesNotPutTheLineBack(t *testing.T) {
	const scarf = "1; Scarf; 60.00; pending"
	before := shopifyOrder(t, "Subtotal=140.00; Total=140.00", scarf, "1; Lamp; 80.00; pending")
	edited := shopifyOrder(t, "Subtotal=140.00; Total=140.00; Fulfillment Status=fulfilled", scarf, "1; Lamp; 80.00; fulfilled")
	if got := refundOf(t, order.Reimport(edited, before), "1"); got != "line_removed" {
		t.Errorf("got %s", got)
	}
}

func TestAMappedTableHasDutiesATipAndAddOns(t *testing.T) {
	orders, problems := all(imports.Orders,
		"order,email,currency,total,duties,tip,payment_status,refunded,title,quantity,unit_price,ships,fulfilment\n"+
			"7,ana@example.com,USD,95.00,9.00,2.00,paid,0,Lamp,1,80.00,yes,unshipped\n"+
			"7,ana@example.com,USD,95.00,9.00,2.00,paid,0,Protection,1,4.00,no,shipped\n")
	if len(orders) != 1 {
		t.Fatal(problems)
	}
	if got := refundOf(t, orders[0], "1"); got != "95.00" {
		t.Errorf("cancelling the lamp gives %s", got)
	}
}
