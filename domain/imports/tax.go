package imports

import (
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// A list of tax weights or shares has an entry for each line of an order, and a last entry for the shipping.

// shareOrderTax splits a tax that the table gives only for the whole order. The shipping first gets the tax that the
// table states for it, and the rest is split by the weights. Some places tax shipping and some do not, so the shares
// are an estimate if the table does not state the shipping's tax.
func shareOrderTax(o *order.Order, head *Row, tax money.Amount, weights []money.Amount) {
	onShipping := min(tax, head.money("shipping_tax", o.Currency))
	setTaxes(o, money.Split(tax-onShipping, weights))
	o.Shipping.Tax += onShipping
	o.TaxEstimated = tax > 0 && o.Shipping.Price > 0 && !head.table.mapping.gives("shipping_tax")
}

// taxableGoods returns weights that put a tax on the taxable lines or, if there are none, on the shipping.
func taxableGoods(o order.Order, rows []*Row) []money.Amount {
	weights := o.Nets()
	for i, row := range rows {
		if !row.yes("taxable", true) {
			weights[i] = 0
		}
	}
	if sumOf(weights) == 0 {
		return append(weights, 1)
	}
	return append(weights, 0)
}

func setTaxes(o *order.Order, shares []money.Amount) {
	for i := range o.Lines {
		o.Lines[i].Tax = shares[i]
	}
	o.Shipping.Tax = shares[len(o.Lines)]
}
