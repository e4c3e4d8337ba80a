package imports

import (
	"slices"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// countsNet reports whether the table's quantities leave out the units that were refunded.
func (m Mapping) countsNet() bool {
	return m.WooCommerce && key(m.Columns["quantity"]) == key(wooNetQuantity)
}

func netTotal(lines []order.Line) money.Amount {
	var sum money.Amount
	for _, line := range lines {
		sum += order.Net(line)
	}
	return sum
}

// roundingOf is how far lines can be from their true worth, when each unit's price is rounded.
func roundingOf(lines []order.Line) money.Amount {
	units := 0
	for _, line := range lines {
		units += line.Quantity
	}
	return money.Amount(units/2 + 2)
}

// fitLines adjusts the lines so that they add up to what was charged. It reports false if rounding cannot explain the
// difference.
func fitLines(lines []order.Line, charged money.Amount) bool {
	gap := charged - netTotal(lines)
	if max(gap, -gap) > roundingOf(lines) {
		return false
	}
	// Rounding adds up most in the line that has the most units, of those that cost something.
	at := 0
	for i, line := range lines {
		if line.UnitPrice > 0 && (line.Quantity > lines[at].Quantity || lines[at].UnitPrice == 0) {
			at = i
		}
	}
	net := order.Net(lines[at]) + gap
	if net < 0 {
		return false
	}
	units := money.Amount(lines[at].Quantity)
	lines[at].UnitPrice = (net + units - 1) / units
	lines[at].Discount = lines[at].UnitPrice*units - net
	return true
}

// restoreRefundedUnits adds back the refunded units that the export left out, so that the lines add up to what was
// charged. If the prices allow more than one answer, it adds one general line instead, so that no product gets more
// units than were bought.
func restoreRefundedUnits(order *order.Order, charged money.Amount) {
	missing := charged - netTotal(order.Lines)
	if missing <= roundingOf(order.Lines) {
		return
	}
	search := unitSearch{lines: slices.Clone(order.Lines), steps: maxSearchSteps}
	search.from(0, missing)
	if len(search.found) == 1 && search.steps > 0 {
		order.Lines = search.found[0]
	} else {
		addLineWithoutParcel(order, "refunded", "Goods that were refunded", missing)
	}
}

const maxSearchSteps = 10_000

// unitSearch finds the combinations of extra units that add up to an amount. It stops at two, because the answer is
// then ambiguous.
type unitSearch struct {
	lines []order.Line
	found [][]order.Line
	steps int
}

// from tries one more unit of each line from the first on.
func (s *unitSearch) from(first int, missing money.Amount) {
	s.steps--
	rounding := roundingOf(s.lines)
	if missing <= rounding {
		if missing >= -rounding {
			s.found = append(s.found, slices.Clone(s.lines))
		}
		return
	}
	for i := first; i < len(s.lines) && len(s.found) < 2 && s.steps > 0; i++ {
		if s.lines[i].UnitPrice == 0 {
			continue
		}
		s.lines[i].Quantity++
		s.from(i, missing-s.lines[i].UnitPrice)
		s.lines[i].Quantity--
	}
}

func addLineWithoutParcel(o *order.Order, id order.LineID, title string, price money.Amount) {
	line := order.Line{ID: id, Title: title, Quantity: 1, UnitPrice: price, Ships: new(false)}
	o.Lines = append(o.Lines, line)
}
