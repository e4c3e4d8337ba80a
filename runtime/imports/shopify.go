package imports

import (
	"bufio"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/refundry/refundry/runtime/refund"
)

var shopifyColumns = []string{
	"Name", "Email", "Financial Status", "Currency", "Subtotal", "Shipping", "Taxes", "Total", "Discount Amount", "Refunded Amount",
	"Lineitem quantity", "Lineitem name", "Lineitem price", "Lineitem fulfillment status",
}

// readShopify reads Shopify's orders export, which has a row for each line, and the totals on an order's first.
func readShopify(text *bufio.Reader, zone *time.Location, s *sink[refund.Order]) error {
	var rows []*row
	flush := func() error {
		if len(rows) == 0 {
			return nil
		}
		order, problem := shopifyOrder(rows)
		at := rows[max(0, slices.IndexFunc(rows, func(r *row) bool { return r.problem != nil }))]
		name := rows[0].text("name")
		rows = nil
		if at.problem == nil && problem == nil {
			name = string(order.ID)
		}
		return s.put(at.line, name, order, cmp.Or(at.problem, problem))
	}
	err := eachRow(text, zone, "Shopify's orders CSV", shopifyColumns, func(r *row) error {
		// A row with no name, such as a merged cell leaves, belongs to the order above.
		if name := r.text("name"); len(rows) > 0 && name != "" && name != rows[0].text("name") {
			if err := flush(); err != nil {
				return err
			}
		}
		if len(rows) <= refund.MaxParts {
			rows = append(rows, r)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

func shopifyOrder(rows []*row) (refund.Order, error) {
	i := slices.IndexFunc(rows, func(r *row) bool { return r.text("total") != "" })
	if i < 0 {
		return refund.Order{}, invalid("the order has no Total; keep each order's rows together, as Shopify exports them")
	}
	head := rows[i]
	currency, err := refund.ParseCurrency(head.text("currency"))
	if err != nil {
		return refund.Order{}, err
	}
	// The id comes from the name, because a spreadsheet turns the Id column into 5.37518E+12.
	order := refund.Order{
		ID: refund.OrderID(strings.TrimLeft(head.text("name"), "#")), Number: head.text("name"), Currency: currency,
		PlacedAt: head.time("Created at"), CancelledAt: head.time("Cancelled at"),
		Customer: refund.Customer{
			Email: head.text("email"), Name: cmp.Or(head.text("billingname"), head.text("shippingname")),
			Country: cmp.Or(head.text("shippingcountry"), head.text("billingcountry")),
		},
	}
	taxable := shopifyLines(&order, head, rows)
	if order, err = order.Checked(); err != nil {
		return order, err
	}
	if err := cmp.Or(shopifyTotals(&order, head, taxable), shopifyPayment(&order, head)); err != nil {
		return order, err
	}
	return order.Checked()
}

// shopifyLines adds the lines and their shipment, and returns the net of each line that is taxable.
func shopifyLines(order *refund.Order, head *row, rows []*row) (taxable []refund.Amount) {
	shipped := refund.Units{}
	for i, r := range rows {
		line := refund.Line{
			ID: refund.LineID(strconv.Itoa(i + 1)), SKU: r.text("lineitemsku"), Title: r.text("lineitemname"), Quantity: r.count("Lineitem quantity"),
			UnitPrice: r.money("Lineitem price", order.Currency), Discount: r.money("Lineitem discount", order.Currency),
		}
		if title, variant, ok := strings.Cut(line.Title, " - "); ok && title != "" {
			line.Title, line.Variant = title, variant
		}
		if taxable = append(taxable, 0); r.yes("Lineitem taxable", true) {
			taxable[i] = refund.Net(line)
		}
		switch status := strings.ToLower(cmp.Or(r.text("lineitemfulfillmentstatus"), head.text("fulfillmentstatus"))); status {
		case "fulfilled", "partial": // how many of a partial line left is not given, so none counts as unshipped
			shipped[line.ID] = line.Quantity
		case "pending", "unfulfilled", "restocked", "not_eligible", "":
		default:
			r.fail("Lineitem fulfillment status", invalid("%q is not one of fulfilled, partial, pending, restocked", status))
		}
		order.Lines = append(order.Lines, line)
	}
	if len(shipped) > 0 {
		order.Shipments = []refund.Shipment{{ID: "shp_1", Status: refund.Shipped, Lines: shipped, ShippedAt: head.time("Fulfilled at")}}
	}
	return taxable
}

// shopifyTotals works out what the export leaves unsaid: where the discount went, and whether prices include tax.
// An order that still does not come to its Total is kept, and its tickets go to a person.
func shopifyTotals(order *refund.Order, head *row, taxable []refund.Amount) error {
	money := func(column string) refund.Amount { return head.money(column, order.Currency) }
	subtotal, shipping, taxes, total, discount := money("Subtotal"), money("Shipping"), money("Taxes"), money("Total"), money("Discount Amount")
	var gross, nets refund.Amount
	for _, line := range order.Lines {
		gross, nets = gross+refund.Net(line)+line.Discount, nets+refund.Net(line)
	}
	if nets < subtotal || nets-subtotal > discount {
		return invalid("the lines come to %s, which a discount of %s does not bring to the Subtotal of %s; a row may be missing or edited",
			order.Currency.Format(nets), order.Currency.Format(discount), order.Currency.Format(subtotal))
	}
	order.Discount, order.Shipping.Price = nets-subtotal, shipping-min(shipping, max(0, discount-(gross-subtotal)))
	order.TaxesIncluded = taxes > 0 && subtotal+order.Shipping.Price == total
	order.Shipping.Tax = taxes // unless a line takes it
	for i, share := range refund.Split(taxes, taxable) {
		order.Lines[i].Tax = share
		order.Shipping.Tax -= share
	}
	return nil
}

func shopifyPayment(order *refund.Order, head *row) error {
	total, refunded := head.money("Total", order.Currency), head.money("Refunded Amount", order.Currency)
	payment := refund.Payment{ID: "pay_1", Method: head.text("paymentmethod"), Status: refund.Captured, Amount: total, Reference: head.text("paymentreference")}
	if key(payment.Method) == key(refund.GiftCard) {
		payment.Method = refund.GiftCard
	}
	switch status := key(head.text("financialstatus")); status {
	case "paid":
	case "refunded":
		refunded = cmp.Or(refunded, total)
	case "partiallyrefunded":
		if refunded == 0 {
			return invalid("the order is partly refunded, but Refunded Amount is empty")
		}
	case "partiallypaid":
		outstanding := head.money("Outstanding Balance", order.Currency)
		if outstanding == 0 || outstanding > total {
			return invalid("the order is partly paid, but Outstanding Balance does not say how much is open")
		}
		payment.Amount -= outstanding
	case "pending", "authorized", "unpaid", "due":
		payment.Status = refund.Authorized
	case "voided", "expired":
		payment.Status = refund.Voided
	default:
		return invalid("Financial Status %q is not one that Shopify writes", head.text("financialstatus"))
	}
	if order.Payments = []refund.Payment{}; total > 0 {
		order.Payments = append(order.Payments, payment)
		if refunded > 0 {
			order.Refunds = []refund.Refund{{ID: "refunded_amount", Payment: payment.ID, Status: refund.Succeeded, Amount: refunded}}
		}
	}
	return nil
}
