package quote_test

import (
	"flag"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

func init() {
	// A seed on the command line still wins.
	_ = flag.Set("rapid.seed", "4317")
	_ = flag.Set("rapid.checks", "2000")
	_ = flag.Set("rapid.nofailfile", "true")
}

func amount(t *rapid.T, least, most money.Amount) money.Amount {
	return money.Amount(rapid.Int64Range(int64(least), int64(most)).Draw(t, "amount"))
}

// anyOrder draws an order, and adds up what was paid for it without the code under test.
func anyOrder(t *rapid.T) (o order.Order, total money.Amount) {
	o = order.Order{ID: "o", Currency: rapid.SampledFrom([]money.Currency{"USD", "JPY", "KWD"}).Draw(t, "currency"), TaxesIncluded: rapid.Bool().Draw(t, "included")}
	var nets, taxes money.Amount
	for i := range rapid.IntRange(1, 5).Draw(t, "lines") {
		l := order.Line{ID: order.LineID(fmt.Sprint(i)), Title: "Item", Quantity: rapid.IntRange(1, 7).Draw(t, "quantity"), UnitPrice: amount(t, 100, 1e12), Tax: amount(t, 0, 9999)}
		l.Discount = amount(t, 0, l.UnitPrice/2)
		o.Lines, nets, taxes = append(o.Lines, l), nets+l.UnitPrice*money.Amount(l.Quantity)-l.Discount, taxes+l.Tax
	}
	o.Discount, o.Shipping.Price, o.Shipping.Tax = amount(t, 0, nets/2), amount(t, 0, 2000), amount(t, 0, 200)
	if total = nets - o.Discount + o.Shipping.Price; !o.TaxesIncluded {
		total += taxes + o.Shipping.Tax
	}
	gift := amount(t, 0, total)
	o.Payments = []order.Payment{{ID: "card", Status: order.Captured, Amount: total - gift}, {ID: "gift", Method: order.GiftCard, Status: order.Captured, Amount: gift}}
	return o, total
}

func someUnits(t *rapid.T, o order.Order) order.Units {
	units := order.Units{}
	for _, l := range o.Lines {
		if n := rapid.IntRange(0, l.Quantity+1).Draw(t, "units"); n > 0 {
			units[l.ID] = n
		}
	}
	return units
}

func checkReceipt(t *rapid.T, q quote.Quote) {
	for _, p := range []quote.Payout{q.In(policy.InMoney), q.In(policy.InCredit)} {
		sum := p.Shipping + order.SumOf(p.ChargesOf) + p.Overcharge + p.Goodwill
		sum -= p.Cap + p.ReturnFee + p.Advance + p.Rounding
		for _, l := range p.Lines {
			if l.UsesUnits() {
				sum += l.Price - l.Discount + l.Tax - l.Deducted - l.Restocking
			}
			sum += l.Given
		}
		var tendered money.Amount
		for _, tender := range p.Tenders {
			tendered += tender.Amount
		}
		if sum != p.Amount-p.Bonus || tendered != sum {
			t.Fatalf("the receipt comes to %d and the tenders to %d, but the amount is %d", sum, tendered, p.Amount)
		}
	}
}

func TestAnySequenceOfRefundsStaysWithinWhatWasPaid(t *testing.T) {
	policies := []*policy.Policy{
		quotetest.Policy(t, "shipping: always"), quotetest.Policy(t, "shipping: whole_order"),
		quotetest.Policy(t, `restocking_percent: 12.5, return_fee: {USD: "6.00", JPY: "700", KWD: "1.750"}`),
	}
	rapid.Check(t, func(t *rapid.T) {
		o, total := anyOrder(t)
		back := map[order.PaymentID]money.Amount{}
		for range rapid.IntRange(1, 8).Draw(t, "refunds") {
			c := quotetest.Claim(someUnits(t, o))
			if rapid.Bool().Draw(t, "exception") {
				c.Exception = quote.Exception{Goodwill: amount(t, 0, total), NoLines: rapid.Bool().Draw(t, "no lines"), Shipping: rapid.Bool().Draw(t, "shipping"), Override: true}
			}
			q := quote.For(rapid.SampledFrom(policies).Draw(t, "policy"), o, c)
			checkReceipt(t, q)
			for _, tender := range q.Tenders {
				back[tender.Payment] += tender.Amount
			}
			o = quotetest.After(o, q)
		}
		for _, p := range o.Payments {
			if back[p.ID] > p.Amount {
				t.Fatalf("%s paid %d and got %d back", p.ID, p.Amount, back[p.ID])
			}
		}
	})
}

func TestRefundingEverythingWithoutFeesReturnsExactlyWhatWasPaid(t *testing.T) {
	p := quotetest.Policy(t, "shipping: whole_order")
	rapid.Check(t, func(t *rapid.T) {
		o, total := anyOrder(t)
		var back money.Amount
		for left := rapid.IntRange(0, 6).Draw(t, "parts"); left >= 0; left-- {
			c := quotetest.Claim(nil)
			if left > 0 {
				c = quotetest.Claim(someUnits(t, o))
			}
			q := quote.For(p, o, c)
			checkReceipt(t, q)
			o, back = quotetest.After(o, q), back+q.Amount
		}
		if back != total {
			t.Fatalf("%d was paid and %d came back", total, back)
		}
	})
}
