package ledger

import (
	"slices"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/quote"
)

// Part is one of the export's columns of money. Several terms of a receipt may share one.
type Part int

// The parts. Net and Shipping are without tax, and Fees and Rounding are negative.
const (
	Net Part = iota
	Tax
	Shipping
	Overcharge
	Goodwill
	Fees
	Rounding
	Duties
	Tip
	Bonus
)

// PartNames are the parts' columns, by which quote.Terms refers to them.
// A new part goes last, since stored totals keep this order, and needs a new [Layout].
var PartNames = [...]string{
	"net", "tax", "shipping", "overcharge", "goodwill", "fees", "rounding", "duties", "tip", "bonus",
}

// Parts is an amount, divided among the columns.
type Parts [len(PartNames)]money.Amount

// Sum adds up the parts.
func (p Parts) Sum() (sum money.Amount) {
	for _, part := range p {
		sum += part
	}
	return sum
}

func (p Parts) plus(other Parts, times money.Amount) Parts {
	for i := range p {
		p[i] += other[i] * times
	}
	return p
}

// PartsOf sorts the terms of a payout's receipt into the export's columns.
func PartsOf(q quote.Payout) Parts {
	var paid, adjustments Parts
	var earlier money.Amount
	for term, amount := range q.Receipt() {
		switch term.Role {
		case quote.WasPaid:
			paid.add(term, amount, term.TaxIn(q))
		case quote.Adjusts:
			adjustments.add(term, amount, term.TaxIn(q))
		case quote.WentBack:
			earlier -= amount
		}
	}
	// Money that went back earlier comes off in proportion, so that its tax is not claimed again.
	// If it is more than was paid for these goods, the rest comes off the goodwill.
	off := min(earlier, paid.Sum())
	paid = paid.plus(Parts(money.Split(off, paid[:])), -1)
	adjustments[Goodwill] -= earlier - off
	return paid.plus(adjustments, 1)
}

// add counts a term's amount in its column, except for the part of it that is tax.
func (p *Parts) add(term quote.Term, amount, tax money.Amount) {
	p[slices.Index(PartNames[:], term.Column)] += amount - tax
	p[Tax] += tax
}

// Over shares the parts among tenders. Each share adds up to its tender, and each part's shares to that part.
func (p Parts) Over(tenders []money.Amount) []Parts {
	shares := make([]Parts, len(tenders))
	for part, amount := range p {
		if amount < 0 {
			for i, share := range money.Split(-amount, tenders) {
				shares[i][part] = -share
			}
			p[part] = 0
		}
	}
	for i, tender := range tenders {
		gross := Parts(money.Split(tender-shares[i].Sum(), p[:]))
		shares[i] = shares[i].plus(gross, 1)
		p = p.plus(gross, -1)
	}
	return shares
}
