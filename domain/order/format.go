package order

import (
	"fmt"
	"slices"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
)

// Public is an order in the public format, with decimal amounts.
type Public = OrderOf[money.Decimal]

// Parse converts an order from the public format and checks it.
func Parse(public Public) (Order, error) {
	currency, err := money.ParseCurrency(string(public.Currency))
	if err != nil {
		return Order{}, err
	}
	if err := checkPresent(public); err != nil {
		return Order{}, err
	}
	order := Order(convert(public, func(field string, d money.Decimal) money.Amount {
		amount, bad := currency.Parse(d)
		if bad != nil && err == nil {
			err = fmt.Errorf("%s: %w", field, bad)
		}
		return amount
	}))
	if err != nil {
		return Order{}, err
	}
	order.Currency = currency
	return order.Checked()
}

// Public converts the order to the public format.
func (o Order) Public() Public {
	return convert(OrderOf[money.Amount](o), func(field string, a money.Amount) money.Decimal {
		if a == 0 && field != "unit_price" && field != "amount" {
			return ""
		}
		return o.Currency.Decimal(a)
	})
}

// convert copies an order, passing each amount through f.
func convert[A, B Money](o OrderOf[A], f func(field string, amount A) B) OrderOf[B] {
	out := OrderOf[B]{
		ID: o.ID, Number: o.Number, Currency: o.Currency, Customer: o.Customer, TaxesIncluded: o.TaxesIncluded,
		PlacedAt: o.PlacedAt, UpdatedAt: o.UpdatedAt, CancelledAt: o.CancelledAt,
		Discount:  f("discount", o.Discount),
		Shipping:  ShippingOf[B]{f("shipping price", o.Shipping.Price), f("shipping tax", o.Shipping.Tax)},
		Shipments: o.Shipments, Returns: o.Returns, Payments: []PaymentOf[B]{},
		ChargesOf: convertCharges(o.ChargesOf, f), Converted: o.Converted, TaxEstimated: o.TaxEstimated,
		Catalogue: o.Catalogue, Recent: o.Recent,
	}
	for _, l := range o.Lines {
		out.Lines = append(out.Lines, LineOf[B]{l.ID, l.SKU, l.Title, l.Variant, l.Tags, l.Quantity,
			f("unit_price", l.UnitPrice), f("a line's discount", l.Discount), f("a line's tax", l.Tax),
			l.Ships, l.Removed, ""})
	}
	for _, p := range o.Payments {
		payment := PaymentOf[B]{p.ID, p.Method, p.Status, f("amount", p.Amount), p.Reference, f("multiple", p.Multiple)}
		out.Payments = append(out.Payments, payment)
	}
	for _, r := range o.Refunds {
		out.Refunds = append(out.Refunds, convertRefund(r, f))
	}
	return out
}

func convertRefund[A, B Money](r RefundOf[A], f func(field string, amount A) B) RefundOf[B] {
	purpose := PurposeOf[B]{
		Kind:       r.Kind,
		Lines:      r.Lines,
		Shipping:   f("a refund's shipping", r.Shipping),
		ChargesOf:  convertCharges(r.ChargesOf, f),
		Goodwill:   r.Goodwill,
		Overcharge: r.Overcharge,
		Against:    r.Against,
	}
	row := RefundOf[B]{r.ID, r.Action, r.Payment, r.Status, f("amount", r.Amount), purpose, f("bonus", r.Bonus), nil}
	own := r.Own
	if own == nil {
		return row
	}
	returnFee := f("return_fee", own.ReturnFee)
	row.Own = &OwnOf[B]{own.Ticket, own.Kept, own.Parcels, returnFee, own.NoShipping, own.Owed, nil, own.Gift}
	for _, l := range own.Lines {
		row.Own.Lines = append(row.Own.Lines, OwnLineOf[B]{
			l.Line, f("worth", l.Worth), f("deducted", l.Deducted), f("given", l.Given), l.Percent, l.Position,
		})
	}
	return row
}

// checkPresent finds the required amounts that conversion would turn into zero.
func checkPresent(o Public) error {
	switch {
	case o.Payments == nil:
		return fault.Invalid.Errorf("payments is missing")
	case slices.ContainsFunc(o.Lines, func(l LineOf[money.Decimal]) bool { return l.UnitPrice == "" }):
		return fault.Invalid.Errorf("a line has no unit_price")
	case slices.ContainsFunc(o.Payments, func(p PaymentOf[money.Decimal]) bool { return p.Amount == "" }):
		return fault.Invalid.Errorf("a payment has no amount")
	case slices.ContainsFunc(o.Refunds, func(r RefundOf[money.Decimal]) bool { return r.Amount == "" }):
		return fault.Invalid.Errorf("a refund has no amount")
	}
	return nil
}
