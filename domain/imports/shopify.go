package imports

import (
	"slices"
	"strings"

	"github.com/bojanz/currency"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/refund"
)

// The order is known by its Name, because a spreadsheet turns the Id column into 5.37518E+12.
var (
	shopifyNeeds = map[Field]string{
		"order":          "Name",
		"email":          "Email",
		"payment_status": "Financial Status",
		"currency":       "Currency",
		"subtotal":       "Subtotal",
		"shipping":       "Shipping",
		"tax":            "Taxes",
		"total":          "Total",
		"discount":       "Discount Amount",
		"refunded":       "Refunded Amount",
		"quantity":       "Lineitem quantity",
		"title":          "Lineitem name",
		"unit_price":     "Lineitem price",
		"fulfilment":     "Lineitem fulfillment status",
	}
	shopifyMayHave = map[Field]string{
		"placed_at":         "Created at",
		"cancelled_at":      "Cancelled at",
		"shipped_at":        "Fulfilled at",
		"order_fulfilment":  "Fulfillment Status",
		"customer":          "Billing Name",
		"recipient":         "Shipping Name",
		"country":           "Shipping Country",
		"billing_country":   "Billing Country",
		"sku":               "Lineitem sku",
		"line_discount":     "Lineitem discount",
		"taxable":           "Lineitem taxable",
		"payment_method":    "Payment Method",
		"payment_reference": "Payment Reference",
		"outstanding":       "Outstanding Balance",
		"duties":            "Duties",
		"ships":             "Lineitem requires shipping",
	}
)

// shopifyMapping maps a header as Shopify's orders export, and lists the columns that it lacks for that.
func shopifyMapping(header headings) (m Mapping, lacks []string) {
	m = Mapping{Kind: OfOrders, Shopify: true, Columns: map[Field]string{}}
	for field, name := range shopifyNeeds {
		m.Columns[field] = name
		if header[key(name)] == "" {
			lacks = append(lacks, name)
		}
	}
	for field, name := range shopifyMayHave {
		if header[key(name)] != "" {
			m.Columns[field] = name
		}
	}
	for _, column := range shopifyTaxColumns() {
		if name := header[key(column.Field)]; name != "" {
			m.Columns[column.Field] = name
		}
	}
	slices.Sort(lacks)
	return m, lacks
}

// completeShopify works out what the export leaves unsaid: which row is a tip, what was edited out, where the discount
// and the tax went, and whether prices include tax. An order that still does not come to its Total is kept, and its
// tickets go to a person.
func completeShopify(order *refund.Order, head *Row, rows []*Row) error {
	currency := order.Currency
	order.Converted = isAbroad(head.Text("country"), currency) || isAbroad(head.Text("billing_country"), currency)
	sums := shopifySums{
		figures:  paymentFigures(head, currency),
		subtotal: head.money("subtotal", currency),
		shipping: head.money("shipping", currency),
		taxes:    head.money("tax", currency),
		discount: head.deduction("discount", currency),
		stray:    strayCents(*order),
	}
	rows = takeTip(order, rows, sums)
	describeLines(order, head, rows)
	if err := shareDiscount(order, sums); err != nil {
		return err
	}
	untaxed := sums.subtotal + order.Shipping.Price + refund.SumOf(order.ChargesOf)
	order.TaxesIncluded = sums.taxes > sums.stray && sums.near(untaxed, sums.total)
	shareTaxes(order, head, rows, sums.taxes)
	if order.Converted {
		sums.figures = withoutStrayCents(order, head, sums)
	}
	return addPayment(order, head, sums.figures)
}

// shopifySums are the amounts on an order's first row.
type shopifySums struct {
	figures
	subtotal, shipping, taxes, discount refund.Amount
	// stray is how far two sums of the same money can differ.
	stray refund.Amount
}

func (s shopifySums) near(a, b refund.Amount) bool { return distance(a, b) <= s.stray }

func distance(a, b refund.Amount) refund.Amount { return max(a-b, b-a) }

// shippingAfterDiscount takes off the shipping whatever discount was not on the lines, which came to gross before it.
func (s shopifySums) shippingAfterDiscount(gross refund.Amount) refund.Amount {
	onShipping := s.discount - (gross - s.subtotal)
	if onShipping <= s.stray {
		return s.shipping
	}
	return max(0, s.shipping-onShipping)
}

// shareDiscount finds the discount that no line carries, and what the shipping cost after its own.
func shareDiscount(order *refund.Order, sums shopifySums) error {
	var gross, nets refund.Amount
	for _, line := range order.Lines {
		gross += refund.Net(line) + line.Discount
		nets += refund.Net(line)
	}
	if nets+sums.stray < sums.subtotal || nets-sums.subtotal > sums.discount+sums.stray {
		money := order.Currency.Format
		return fault.Invalid.Errorf("the lines come to %s, which a discount of %s does not bring "+
			"to the Subtotal of %s; a row may be missing or edited",
			money(nets), money(sums.discount), money(sums.subtotal))
	}
	order.Discount = max(0, nets-sums.subtotal)
	order.Shipping.Price = sums.shippingAfterDiscount(gross)
	return nil
}

// isAbroad reports whether a country has another currency. The export is in the shop's currency whatever the customer
// paid in, and does not say which that was.
func isAbroad(country string, shops refund.Currency) bool {
	theirs, known := currency.ForCountryCode(strings.ToUpper(country))
	return known && refund.Currency(theirs) != shops
}

// maxStray keeps an order of very many units from hiding a real difference.
const maxStray refund.Amount = 25

// strayCents allows for a conversion, which rounds each unit's price and each sum by itself.
func strayCents(order refund.Order) refund.Amount {
	if !order.Converted {
		return 0
	}
	stray := refund.Amount(2)
	for _, line := range order.Lines {
		stray += refund.Amount(line.Quantity)
	}
	return min(stray, maxStray)
}

// withoutStrayCents makes a converted order agree with its payment. Where their sums differ, the lower one stands.
func withoutStrayCents(order *refund.Order, head *Row, sums shopifySums) figures {
	f := sums.figures
	if sums.near(order.Total(), f.total) {
		order.Discount += max(0, order.Total()-f.total)
		f.total = order.Total()
	}
	switch status := head.word("payment_status"); {
	case status == "refunded":
		f.refunded = f.total // the refund was converted at another day's rate
	case status != "partially_paid" && f.outstanding <= f.refunded+sums.stray:
		f.outstanding = 0
	}
	return f
}
