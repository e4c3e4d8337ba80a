package quote

import (
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// goodsLeft is the goods that stay unrefunded once this quote is paid.
func (q *quoting) goodsLeft() order.Units {
	left := q.order.Goods()
	left.Take(q.balance.Units)
	left.Take(q.Units())
	return left
}

// Rule 7, for shipping. The parts of a bundle and free gifts cost nothing, so they do not hold it back.
func (q *quoting) addShipping() {
	left := q.goodsLeft()
	if slices.Max(q.paid) > 0 {
		for i, line := range q.order.Lines {
			if q.paid[i] == 0 {
				delete(left, line.ID)
			}
		}
	}
	always := slices.ContainsFunc(q.thens, func(t policy.Then) bool { return t.Shipping == policy.Always })
	q.NoShipping = slices.ContainsFunc(q.pricedThens(), func(t policy.Then) bool {
		return t.Shipping != policy.Always && t.Shipping != policy.WholeOrder
	})
	wholeOrder := len(q.Lines) > 0 && len(left) == 0 && !q.NoShipping && !q.balance.NoShipping
	if always || wholeOrder || q.claim.Exception.Shipping {
		q.Shipping = max(0, q.order.ShippingPaid()-q.balance.Shipping)
	}
	if paid := q.order.ShippingPaid(); q.Shipping > 0 {
		q.ShippingTax = min(q.order.Shipping.Tax, paid).Part(int(q.Shipping), int(paid))
	}
}

// pricedThens is q.thens for the lines that cost something, or for all lines if none does.
func (q *quoting) pricedThens() []policy.Then {
	var thens []policy.Then
	for i, line := range q.Lines {
		if line.Worth > 0 {
			thens = append(thens, q.thens[i])
		}
	}
	if len(thens) == 0 {
		return q.thens
	}
	return thens
}

// Rule 7, for duties, a tip and add-ons. They go back with an order of which the customer got nothing.
func (q *quoting) addCharges() {
	undone := len(q.Lines) > 0 && len(q.goodsLeft()) == 0 && !q.order.AnyDelivered()
	for _, charge := range order.Charges {
		if undone || q.claim.Exception.Charge(charge) {
			q.SetCharge(charge, max(0, q.order.Charge(charge)-q.balance.Charge(charge)))
		}
	}
	wanted := order.Units{}
	if undone {
		wanted = q.order.AddOns()
		wanted.Take(q.order.RemovedUnits())
	}
	if q.claim.Exception.AddOns {
		for id := range q.order.AddOns() {
			wanted[id] = max(wanted[id], q.claim.Lines[id])
		}
	}
	for i, line := range q.order.Lines {
		if units := min(wanted[line.ID], line.Quantity-q.balance.Units[line.ID]); units > 0 {
			q.addLine(Line{ID: line.ID, Name: line.Name(), Units: units}, i, policy.Then{})
		}
	}
}
