package imports

import (
	"slices"
	"strings"

	"github.com/bojanz/currency"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/words"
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
func completeShopify(o *order.Order, head *Row, rows []*Row) error {
	currency := o.Currency
	o.Converted = isAbroad(head.Text("country"), currency) || isAbroad(head.Text("billing_country"), currency)
	sums := shopifySums{
		figures:  paymentFigures(head, currency),
		subtotal: head.money("subtotal", currency),
		shipping: head.money("shipping", currency),
		taxes:    head.money("tax", currency),
		discount: head.deduction("discount", currency),
		stray:    strayCents(*o),
	}
	rows = takeTip(o, rows, sums)
	describeLines(o, head, rows)
	if err := shareDiscount(o, sums); err != nil {
		return err
	}
	untaxed := sums.subtotal + o.Shipping.Price + order.SumOf(o.ChargesOf)
	o.TaxesIncluded = sums.taxes > sums.stray && sums.near(untaxed, sums.total)
	shareTaxes(o, head, rows, sums.taxes)
	if o.Converted {
		sums.figures = withoutStrayCents(o, head, sums)
	}
	return addPayment(o, head, sums.figures)
}

// shopifySums are the amounts on an order's first row.
type shopifySums struct {
	figures
	subtotal, shipping, taxes, discount money.Amount
	// stray is the largest difference that rounding can cause between two sums of the same money.
	stray money.Amount
}

func (s shopifySums) near(a, b money.Amount) bool { return distance(a, b) <= s.stray }

func distance(a, b money.Amount) money.Amount { return max(a-b, b-a) }

// shippingAfterDiscount takes off the shipping whatever discount was not on the lines, which came to gross before it.
func (s shopifySums) shippingAfterDiscount(gross money.Amount) money.Amount {
	onShipping := s.discount - (gross - s.subtotal)
	if onShipping <= s.stray {
		return s.shipping
	}
	return max(0, s.shipping-onShipping)
}

// shareDiscount finds the discount that no line carries, and what the shipping cost after its own.
func shareDiscount(o *order.Order, sums shopifySums) error {
	var gross, nets money.Amount
	for _, line := range o.Lines {
		gross += order.Net(line) + line.Discount
		nets += order.Net(line)
	}
	if nets+sums.stray < sums.subtotal || nets-sums.subtotal > sums.discount+sums.stray {
		return refusal.Invalid(words.Of("imports.shopify_subtotal_differs", words.Args{
			"lines":    words.Money(o.Currency, nets),
			"discount": words.Money(o.Currency, sums.discount),
			"subtotal": words.Money(o.Currency, sums.subtotal),
		}))
	}
	o.Discount = max(0, nets-sums.subtotal)
	o.Shipping.Price = sums.shippingAfterDiscount(gross)
	return nil
}

// isAbroad reports whether a country uses another currency. The export is always in the shop's currency, and does not
// say in which currency the customer paid.
func isAbroad(country string, shops money.Currency) bool {
	theirs, known := currency.ForCountryCode(strings.ToUpper(country))
	return known && money.Currency(theirs) != shops
}

// maxStray keeps an order of very many units from hiding a real difference.
const maxStray money.Amount = 25

// strayCents allows for a conversion, which rounds each unit's price and each sum by itself.
func strayCents(order order.Order) money.Amount {
	if !order.Converted {
		return 0
	}
	stray := money.Amount(2)
	for _, line := range order.Lines {
		stray += money.Amount(line.Quantity)
	}
	return min(stray, maxStray)
}

// withoutStrayCents makes a converted order agree with its payment. If their sums differ, the lower one is used.
func withoutStrayCents(order *order.Order, head *Row, sums shopifySums) figures {
	f := sums.figures
	if sums.near(order.Total(), f.total) {
		order.Discount += max(0, order.Total()-f.total)
		f.total = order.Total()
	}
	status := head.word("payment_status")
	switch {
	case status == "refunded":
		f.refunded = f.total // the refund was converted at another day's rate
	case status != "partially_paid" && f.outstanding <= f.refunded+sums.stray:
		f.outstanding = 0
	}
	return f
}
