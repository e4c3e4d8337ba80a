package imports

import (
	"slices"

	"github.com/refundry/refundry/domain/imports/refusal"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/sha"
	"github.com/refundry/refundry/domain/words"
)

// completeMapped finishes an order from an export whose conventions are not known. It tries each convention, and takes
// the one under which the order adds up to its total.
func completeMapped(o *order.Order, head *Row, rows []*Row) error {
	if country := o.Customer.Country; country != "" && len(country) != 2 {
		return refusal.Invalid(words.Of("imports.not_a_country", words.Args{"value": quoted(country)}))
	}
	o.Shipments = shipmentsOf(o.Lines, head, rows)
	currency := o.Currency
	total := head.money("total", currency)
	tax := head.money("tax", currency)
	discount := head.deduction("discount", currency)
	o.Shipping.Price = head.money("shipping", currency)
	var nets, onLines, taxed money.Amount
	for _, line := range o.Lines {
		nets += order.Net(line)
		onLines += line.Discount
		taxed += line.Tax
	}
	tax = max(tax, taxed)
	if taxed > 0 {
		o.Shipping.Tax = tax - taxed
	} else {
		shareOrderTax(o, head, tax, taxableGoods(*o, rows))
	}
	// The order's discount may or may not count those of its lines, and prices may or may not include tax.
	for _, taxesIncluded := range []bool{false, true} {
		for _, orderDiscount := range []money.Amount{discount, max(0, discount-onLines)} {
			o.TaxesIncluded = taxesIncluded
			o.Discount = orderDiscount
			if o.Discount <= nets && o.Total() == total {
				return addPayment(o, head, paymentFigures(head, currency))
			}
		}
	}
	return refusal.Invalid(words.Of("imports.total_differs", words.Args{
		"lines":    words.Money(currency, nets),
		"shipping": words.Plain(currency.Figure(o.Shipping.Price)),
		"tax":      words.Plain(currency.Figure(tax)),
		"discount": words.Plain(currency.Figure(discount)),
		"total":    words.Plain(currency.Figure(total)),
	}))
}

// shipmentsOf groups the lines that have the same status, tracking number and dates into one parcel.
func shipmentsOf(lines []order.Line, head *Row, rows []*Row) (parcels []order.Shipment) {
	var names []string
	// What concerns the whole order is only on its first row.
	// But if another row names a parcel of its own, then a row that names none has none.
	byLine := slices.ContainsFunc(rows, func(r *Row) bool { return r != head && r.parcel().Status != "" })
	for i, r := range rows {
		parcel := r.parcel()
		if !byLine && r.cell("total") == "" {
			parcel = head.parcel()
		}
		if parcel.Status == "" || parcel.Status == "unshipped" {
			continue
		}
		at := slices.IndexFunc(parcels, func(p order.Shipment) bool {
			return p.Status == parcel.Status && p.Tracking == parcel.Tracking &&
				p.ShippedAt.Equal(parcel.ShippedAt) && p.DeliveredAt.Equal(parcel.DeliveredAt)
		})
		if at < 0 {
			parcel.ID = "shp_1"
			parcel.Lines = order.Units{}
			at = len(parcels)
			parcels = append(parcels, parcel)
			names = append(names, "")
		}
		parcels[at].Lines[lines[i].ID] = lines[i].Quantity
		names[at] += " " + string(lines[i].ID)
	}
	// A parcel's id is made from its lines. If a later export groups the lines differently, its parcels get new ids.
	for i := 0; len(parcels) > 1 && i < len(parcels); i++ {
		parcels[i].ID = order.ShipmentID("shp_" + sha.Of([]byte(names[i]))[:8])
	}
	return parcels
}

func (r *Row) parcel() order.Shipment {
	p := order.Shipment{
		Status:      order.ShipmentStatus(r.word("fulfilment")),
		Carrier:     r.Text("carrier"),
		Tracking:    r.id("tracking"),
		ShippedAt:   r.time("shipped_at"),
		DeliveredAt: r.time("delivered_at"),
	}
	left := p.Status == "" || p.Status == order.Shipped
	switch {
	case left && !p.DeliveredAt.IsZero():
		p.Status = order.Delivered
	case left && (!p.ShippedAt.IsZero() || p.Tracking != ""):
		p.Status = order.Shipped
	}
	return p
}
