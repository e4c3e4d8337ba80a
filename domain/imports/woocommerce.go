package imports

import (
	"maps"
	"slices"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/words"
)

// WooCommerce has no export of its own. These are the headings of the plugin Advanced Order Export, the better first.
const (
	wooNetQuantity = "Quantity (- Refund)"
	wooUnitPrice   = "Item Cost"
)

var (
	wooNeeds = map[Field][]string{
		"order": {"Order Number"}, "email": {"Email (Billing)"},
		"payment_status": {"Order Status"}, "fulfilment": {"Order Status"},
		"title":    {"Item Name", "Product Name", "Name"},
		"quantity": {"Quantity", wooNetQuantity}, "unit_price": {wooUnitPrice},
		"subtotal": {"Order Subtotal Amount"}, "discount": {"Cart Discount Amount"},
		"shipping": {"Order Shipping Amount"}, "tax": {"Order Total Tax Amount"},
		"total": {"Order Total Amount"}, "refunded": {"Order Refund Amount"},
	}
	wooMayHave = map[Field][]string{
		"currency": {"Currency"}, "placed_at": {"Order Date"}, "shipped_at": {"Completed Date"}, "sku": {"SKU"},
		"customer": {"Full Name (Billing)", "First Name (Billing)"},
		"country":  {"Country Code (Shipping)"}, "billing_country": {"Country Code (Billing)"},
		"line_tax": {"Order Line Tax"}, "shipping_tax": {"Order Shipping Tax Amount"},
		"payment_method": {"Payment Method Title"}, "payment_reference": {"Transaction ID"},
	}
	// wooStatuses says what an order's one status tells of its payment and of its parcel.
	// An order can be cancelled before or after it is paid, so a person looks at its payment.
	wooStatuses = map[string]map[Field]string{
		"completed":      {"payment_status": "paid", "fulfilment": "shipped"},
		"processing":     {"payment_status": "paid", "fulfilment": "unshipped"},
		"refunded":       {"payment_status": "refunded", "fulfilment": "shipped"},
		"onhold":         {"payment_status": "pending", "fulfilment": "unshipped"},
		"pendingpayment": {"payment_status": "pending", "fulfilment": "unshipped"},
		"cancelled":      {"payment_status": "pending", "fulfilment": "unshipped"},
		"failed":         {"payment_status": "voided", "fulfilment": "unshipped"},
		"draft":          {"payment_status": "voided", "fulfilment": "unshipped"},
	}
)

// wooMapping maps a header as WooCommerce's export, if it is that. The export seldom has the currency.
func wooMapping(header headings) (Mapping, bool) {
	m := Mapping{Kind: OfOrders, WooCommerce: true, Columns: map[Field]string{}}
	take := func(field Field, names []string) bool {
		at := slices.IndexFunc(names, func(name string) bool { return header[key(name)] != "" })
		if at >= 0 {
			m.Columns[field] = names[at]
		}
		return at >= 0
	}
	for field, names := range wooNeeds {
		if !take(field, names) {
			return Mapping{}, false
		}
	}
	for field, names := range wooMayHave {
		take(field, names)
	}
	return m, true
}

// withWooCommerce gives a person's own mapping of WooCommerce's export that export's arithmetic.
func (m Mapping) withWooCommerce(header headings) Mapping {
	woo, ok := wooMapping(header)
	if !ok || key(m.Columns["unit_price"]) != key(wooUnitPrice) {
		return m
	}
	sums := []Field{"subtotal", "discount", "shipping", "tax", "shipping_tax"}
	maps.DeleteFunc(woo.Columns, func(field Field, _ string) bool { return !slices.Contains(sums, field) })
	m.Columns = merged(woo.Columns, m.Columns)
	m.WooCommerce = true
	return m
}

// completeWooCommerce works out what the export leaves unsaid: the units that were refunded, and any fees.
// Its Item Cost is after discounts and without tax, and its Order Subtotal Amount is before discounts.
func completeWooCommerce(o *order.Order, head *Row, rows []*Row) error {
	currency := o.Currency
	figures := paymentFigures(head, currency)
	tax := head.money("tax", currency)
	o.Shipping.Price = head.money("shipping", currency)
	goods := head.money("subtotal", currency) - head.deduction("discount", currency)
	fees := figures.total - tax - o.Shipping.Price - order.SumOf(o.ChargesOf) - goods
	// Each of those sums is rounded by itself.
	const rounding = 2
	if max(fees, -fees) <= rounding {
		goods += fees
		fees = 0
	}
	if figures.refunded > 0 && head.table.mapping.countsNet() {
		restoreRefundedUnits(o, goods)
	}
	if !fitLines(o.Lines, goods) {
		return refusal.Invalid(words.Of("imports.woocommerce_subtotal_differs", words.Args{
			"lines": words.Money(currency, netTotal(o.Lines)),
			"goods": words.Money(currency, goods),
		}))
	}
	o.Shipments = shipmentsOf(o.Lines, head, rows)
	if fees > 0 {
		addLineWithoutParcel(o, "fees", "Fees", fees)
	} else {
		o.Discount = -fees
	}
	if head.table.mapping.gives("line_tax") {
		fitLineTaxes(o, tax)
	} else {
		shareOrderTax(o, head, tax, wooTaxWeights(*o, head.table.mapping))
	}
	if err := addPayment(o, head, figures); err != nil {
		return err
	}
	// An order that is paid on delivery is "Processing" before any money has come.
	if key(head.Text("payment_method")) == "cashondelivery" && len(o.Shipments) == 0 && len(o.Payments) > 0 {
		o.Payments[0].Status = order.Authorized
	}
	return nil
}

// wooTaxWeights takes the shipping to be taxed like the goods, unless the export has a column for its tax.
func wooTaxWeights(o order.Order, mapping Mapping) []money.Amount {
	if mapping.gives("shipping_tax") {
		return append(o.Nets(), 0)
	}
	return append(o.Nets(), o.Shipping.Price)
}

// fitLineTaxes keeps the taxes that the lines state, and puts the rest of the order's tax on the shipping.
func fitLineTaxes(o *order.Order, tax money.Amount) {
	for _, line := range o.Lines {
		tax -= line.Tax
	}
	o.Shipping.Tax = max(0, tax)
	// Each line's tax is rounded by itself, so together they may be a little more than the order's.
	excess := max(0, -tax)
	for i := range o.Lines {
		cut := min(excess, o.Lines[i].Tax)
		o.Lines[i].Tax -= cut
		excess -= cut
	}
}
