package ledger

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
)

// The same cases on every run. Pass -rapid.seed=0 for new ones.
func init() {
	_ = flag.Set("rapid.seed", "4317")
	_ = flag.Set("rapid.nofailfile", "true")
}

func TestAQuoteComesApartIntoItsKindsOfMoney(t *testing.T) {
	lamp := []quote.Line{{Worth: 11000, Tax: 1000}}
	for name, c := range map[string]struct {
		quote quote.Quote
		want  Parts
	}{
		"tax on top, and on shipping":            {quote.Quote{Lines: lamp, Sums: quote.Sums{Shipping: 550, ShippingTax: 50, Amount: 11550}}, Parts{Net: 10000, Tax: 1050, Shipping: 500}},
		"tax within the price":                   {quote.Quote{Lines: []quote.Line{{Worth: 12000, TaxWithin: 2000}}, Sums: quote.Sums{Amount: 12000}}, Parts{Net: 10000, Tax: 2000}},
		"both fees":                              {quote.Quote{Lines: []quote.Line{{Worth: 5000, Restocking: 500}}, Sums: quote.Sums{ReturnFee: 600, Amount: 3900}}, Parts{Net: 5000, Fees: -1100}},
		"a cap takes its tax along":              {quote.Quote{Lines: lamp, Sums: quote.Sums{Cap: 5500, Amount: 5500}}, Parts{Net: 5000, Tax: 500}},
		"so does an advance":                     {quote.Quote{Lines: lamp, Sums: quote.Sums{Advance: 2200, Goodwill: 300, Amount: 9100}}, Parts{Net: 8000, Tax: 800, Goodwill: 300}},
		"an advance above the goods":             {quote.Quote{Lines: lamp, Sums: quote.Sums{Advance: 12000, Goodwill: 3000, Amount: 2000}}, Parts{Goodwill: 2000}},
		"a price reduction has its share of tax": {quote.Quote{Lines: []quote.Line{{Remedy: policy.PartialRefund, Worth: 11000, Tax: 1000, Given: 2200}}}, Parts{Net: 2000, Tax: 200}},
		"and that tax is not claimed again":      {quote.Quote{Lines: []quote.Line{{Worth: 11000, Tax: 1000, Deducted: 2200}}}, Parts{Net: 8000, Tax: 800}},
		"a double charge":                        {quote.Quote{Sums: quote.Sums{Overcharge: 700, Amount: 700}}, Parts{Overcharge: 700}},
		"what a provider cannot send":            {quote.Quote{Lines: []quote.Line{{Worth: 1234}}, Sums: quote.Sums{Rounding: 4, Amount: 1230}}, Parts{Net: 1234, Rounding: -4}},
	} {
		if got := PartsOf(c.quote.In(policy.InMoney)); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestSharesAddUpToEachTenderAndToEachPart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(low, high money.Amount) money.Amount {
			return money.Amount(rapid.Int64Range(int64(low), int64(high)).Draw(t, "amount"))
		}
		p := Parts{Net: draw(20, 1e14), Tax: draw(0, 1e4), Shipping: draw(0, 900), Goodwill: draw(0, 50), Rounding: draw(-9, 0)}
		p[Fees] = -draw(0, p.Sum()-1)
		first := draw(0, p.Sum())
		second := draw(0, p.Sum()-first)
		tenders := []money.Amount{first, second, p.Sum() - first - second, 0}
		var sum Parts
		for i, share := range p.Over(tenders) {
			if sum = sum.plus(share, 1); share.Sum() != tenders[i] || min(share[Net], share[Tax], share[Shipping], -share[Fees]) < 0 {
				t.Fatalf("tender %d has %v", tenders[i], share)
			}
		}
		if sum != p {
			t.Fatalf("the shares of %v come to %v", p, sum)
		}
	})
}

func TestEveryTermHasAColumnInTheCurrentLayout(t *testing.T) {
	for _, term := range quote.Terms {
		if term.Role != quote.WentBack && !slices.Contains(currentLayout.amountColumns(), term.Column) {
			t.Errorf("%s is counted in %q, which the export does not have", term.Code, term.Column)
		}
	}
}
