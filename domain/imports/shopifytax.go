package imports

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
)

// Shopify's export gives an order's tax as one sum, and lists its first five taxes with the rate in each name:
// "State Tax 6.25%". A rate and its amount show what the tax was on. The rates only choose among the lines;
// every amount is split in whole minor units.
const listedTaxes = 5

func taxFields(n int) (name, value Field) {
	return Field(fmt.Sprintf("tax_%d_name", n)), Field(fmt.Sprintf("tax_%d_value", n))
}

func shopifyTaxColumns() (columns []Column) {
	for n := 1; n <= listedTaxes; n++ {
		name, value := taxFields(n)
		columns = append(columns, Column{Field: name, Unlisted: true})
		columns = append(columns, Column{Field: value, Unlisted: true, holds: anAmount})
	}
	return columns
}

// ratedTax is one of an order's taxes. Its rate is a fraction.
type ratedTax struct {
	rate   float64
	amount money.Amount
}

var percentage = regexp.MustCompile(`(\d{1,2}(?:[.,]\d{1,6})?)\s*%`)

// ratedTaxes lists the taxes that were charged, and whose names give a rate.
func ratedTaxes(head *Row, currency money.Currency) (taxes []ratedTax) {
	for n := 1; n <= listedTaxes; n++ {
		name, value := taxFields(n)
		found := percentage.FindStringSubmatch(head.Text(name))
		if found == nil {
			continue
		}
		percent, _ := strconv.ParseFloat(strings.Replace(found[1], ",", ".", 1), 64) // the pattern allows only numbers
		if amount := head.money(value, currency); amount > 0 {
			taxes = append(taxes, ratedTax{percent / 100, amount})
		}
	}
	return taxes
}

// shareTaxes gives each line, and the shipping, its share of the order's tax. With no rate at all, the tax is taken to
// be on the goods. If the rates do not show where it was, the order says that its shares are estimated.
func shareTaxes(order *order.Order, head *Row, rows []*Row, total money.Amount) {
	setTaxes(order, money.Split(total, taxableGoods(*order, rows)))
	taxes := ratedTaxes(head, order.Currency)
	if len(taxes) == 0 {
		return
	}
	shares, known := taxShares(taxes, taxBases(*order, rows), order.TaxesIncluded)
	if !known || sumOf(shares) != total {
		order.TaxEstimated = true
		return
	}
	setTaxes(order, shares)
}

// taxBases lists what could be taxed: each line after all discounts, or zero if it is not taxable,
// and last the shipping.
func taxBases(order order.Order, rows []*Row) []money.Amount {
	bases := order.Nets()
	for i, share := range money.Split(order.Discount, bases) {
		bases[i] -= share
		if !rows[i].yes("taxable", true) {
			bases[i] = 0
		}
	}
	return append(bases, order.Shipping.Price)
}

// taxShares splits each tax over the bases that it was on.
func taxShares(taxes []ratedTax, bases []money.Amount, included bool) (shares []money.Amount, known bool) {
	var allRates float64
	for _, tax := range taxes {
		allRates += tax.rate
	}
	shares = make([]money.Amount, len(bases))
	for _, tax := range taxes {
		rates := []float64{tax.rate}
		if included {
			// A price may include this tax alone, or all of the order's taxes together.
			rates = []float64{tax.rate / (1 + tax.rate), tax.rate / (1 + allRates)}
		}
		on := taxedBases(bases, rates, tax.amount)
		if on == nil {
			return nil, false
		}
		for i, share := range money.Split(tax.amount, on) {
			shares[i] += share
		}
	}
	return shares, true
}

// maxSearched is the most bases among which every choice is tried. With more, a wrong choice could fit by chance.
const maxSearched = 6

// taxedBases returns the bases with a zero for each that a tax was not on, or nil if that cannot be told.
// Most taxes are on all the goods, with or without the shipping. Any other choice must be the only one that fits.
func taxedBases(bases []money.Amount, rates []float64, amount money.Amount) []money.Amount {
	miss := func(on []money.Amount) float64 {
		least := math.Inf(1)
		for _, rate := range rates {
			least = min(least, math.Abs(float64(sumOf(on))*rate-float64(amount)))
		}
		return least
	}
	// The tax on each base was rounded by itself.
	fits := func(on []money.Amount) bool { return sumOf(on) > 0 && miss(on) <= float64(len(bases)) }

	goods := slices.Clone(bases)
	goods[len(goods)-1] = 0
	switch {
	case fits(goods) && miss(goods) <= miss(bases):
		return goods
	case fits(bases):
		return bases
	}
	var only []money.Amount
	for _, on := range choices(bases) {
		if fits(on) && only != nil {
			return nil
		}
		if fits(on) {
			only = on
		}
	}
	return only
}

// choices lists every way to keep some of the bases and make the rest zero, or nothing if there are too many.
func choices(bases []money.Amount) [][]money.Amount {
	all := [][]money.Amount{make([]money.Amount, len(bases))}
	for i, base := range bases {
		if base == 0 {
			continue
		}
		if len(all) == 1<<maxSearched {
			return nil
		}
		for _, without := range all {
			with := slices.Clone(without)
			with[i] = base
			all = append(all, with)
		}
	}
	return all
}

func sumOf(amounts []money.Amount) (sum money.Amount) {
	for _, amount := range amounts {
		sum += amount
	}
	return sum
}
