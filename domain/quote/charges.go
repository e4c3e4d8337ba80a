package quote

import (
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
)

// goodsLeft is the goods that stay unrefunded once this quote is paid.
func (q *quoting) goodsLeft() order.Units {
	left := q.order.Goods()
	left.Take(q.balance.Units)
	left.Take(q.UnitsWhere(Line.UsesUnits))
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
	rules, pricedRules := q.shippingRules()
	q.NoShipping = slices.ContainsFunc(pricedRules, func(rule policy.ShippingRule) bool {
		return rule != policy.Always && rule != policy.WholeOrder
	})
	wholeOrder := len(rules) > 0 && len(left) == 0 && !q.NoShipping && !q.balance.NoShipping
	sums := q.sums(q.extrasIn())
	if slices.Contains(rules, policy.Always) || wholeOrder || q.claim.Exception.Shipping {
		sums.Shipping = max(0, q.order.ShippingPaid()-q.balance.Shipping)
	}
	if paid := q.order.ShippingPaid(); sums.Shipping > 0 {
		sums.ShippingTax = min(q.order.Shipping.Tax, paid).Part(int(sums.Shipping), int(paid))
	}
}

// shippingRules lists those of the lines that count as refunded. Of these, priced are those of the lines that cost
// something, or of all if none does.
func (q *quoting) shippingRules() (all, priced []policy.ShippingRule) {
	for i, line := range q.Lines {
		if !line.UsesUnits() {
			continue
		}
		all = append(all, q.grants[i].Shipping)
		if line.Worth > 0 {
			priced = append(priced, q.grants[i].Shipping)
		}
	}
	return all, lo.CoalesceSliceOrEmpty(priced, all)
}

// Rule 7, for duties, a tip and add-ons. They go back with an order of which the customer got nothing.
func (q *quoting) addCharges() {
	undone := slices.ContainsFunc(q.Lines, Line.UsesUnits) && len(q.goodsLeft()) == 0 && !q.order.AnyDelivered()
	means := q.extrasIn()
	for _, charge := range order.Charges {
		if undone || q.claim.Exception.Charge(charge) {
			q.sums(means).SetCharge(charge, max(0, q.order.Charge(charge)-q.balance.Charge(charge)))
		}
	}
	wanted := order.Units{}
	if undone {
		wanted = q.order.AddOns()
		wanted.Take(q.order.RemovedUnits())
	}
	if q.claim.Exception.AddOns {
		asked := q.claim.Units()
		for id := range q.order.AddOns() {
			wanted[id] = max(wanted[id], asked[id])
		}
	}
	for i, line := range q.order.Lines {
		if units := min(wanted[line.ID], line.Quantity-q.balance.Units[line.ID]); units > 0 {
			q.addAddOn(i, units, means)
		}
	}
}

func (q *quoting) addAddOn(i, units int, means policy.Means) {
	line := &q.order.Lines[i]
	g := grant{Item: Item{Line: line.ID, Quantity: units, Wish: Wish{Remedy: policy.Refund}}, index: i}
	if means == policy.InCredit {
		g.Remedy = policy.StoreCredit
	}
	quoted := g.line(line)
	q.setWorth(&quoted, i, q.balance.Units[line.ID])
	quoted.Deducted = min(q.order.Reductions()[line.ID].Amount, quoted.Worth)
	if q.balance.Units[line.ID] > 0 {
		q.flag(SecondClaim)
	}
	q.addLine(quoted, g)
}
