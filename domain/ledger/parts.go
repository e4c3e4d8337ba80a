package ledger

import (
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/quote"
)

// Part is one kind of money in a refund.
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
)

// PartNames are the parts' columns.
var PartNames = [...]string{"net", "tax", "shipping", "overcharge", "goodwill", "fees", "rounding", "duties", "tip"}

// Parts add up to an amount.
type Parts [len(PartNames)]money.Amount

// Sum is that amount.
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

// PartsOf takes a quote apart.
func PartsOf(q quote.Quote) Parts {
	p := Parts{
		Tax:        q.ShippingTax,
		Shipping:   q.Shipping - q.ShippingTax,
		Overcharge: q.Overcharge,
		Duties:     q.Duties,
		Tip:        q.Tip,
	}
	for _, line := range q.Lines {
		tax := min(line.Worth, line.Tax+line.TaxWithin)
		p[Net] += line.Worth - tax
		p[Tax] += tax
	}
	// A cap or an advance is money that went back earlier.
	// It comes off in proportion, so that its tax is not claimed again.
	earlier := q.Cap + q.Advance
	off := min(earlier, p.Sum())
	p = p.plus(Parts(money.Split(off, p[:])), -1)
	p[Goodwill] = q.Goodwill - (earlier - off)
	p[Fees] = -q.Restocking() - q.ReturnFee
	p[Rounding] = -q.Rounding
	return p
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
		shares[i], p = shares[i].plus(gross, 1), p.plus(gross, -1)
	}
	return shares
}
