package quote_test

import (
	"reflect"
	"testing"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

func TestAnOrdersDiscountIsSplitOverItsLines(t *testing.T) {
	o := quotetest.Order(t, "EUR", `"discount": "15.00", "lines": [`+quotetest.Line("A", 1, "64.00")+","+quotetest.Line("B", 1, "37.00")+","+quotetest.Line("C", 1, "19.00")+"],"+quotetest.Paid("105.00"))
	for id, want := range map[order.LineID]money.Decimal{"A": "56.00", "B": "32.37", "C": "16.63"} {
		quotetest.WantAmount(t, quote.For(quotetest.Policy(t, ""), o, quotetest.Claim(order.Units{id: 1})), want)
	}
}

func TestTaxIsNotAddedToAPriceThatIncludesIt(t *testing.T) {
	o := quotetest.Order(t, "EUR", `"taxes_included": true, "lines": [{"id": "1", "title": "Item", "quantity": 1, "unit_price": "72.60", "tax": "12.60"}],`+quotetest.Paid("72.60"))
	quotetest.WantAmount(t, quote.For(quotetest.Policy(t, ""), o, quotetest.Claim(nil)), "72.60")
}

func TestRoundingDoesNotDriftAcrossPartialRefunds(t *testing.T) {
	fresh := quotetest.Order(t, "USD", `"lines": [{"id": "1", "title": "Item", "quantity": 3, "unit_price": "7.00", "discount": "1.00"}],`+quotetest.Paid("20.00"))
	for _, steps := range [][]struct {
		units int
		want  money.Decimal
	}{{{1, "6.67"}, {1, "6.66"}, {1, "6.67"}}, {{2, "13.33"}, {1, "6.67"}}} {
		o := fresh
		for _, step := range steps {
			q := quote.For(quotetest.Policy(t, ""), o, quotetest.Claim(order.Units{"1": step.units}))
			quotetest.WantAmount(t, q, step.want)
			o = quotetest.After(o, q)
		}
	}
}

func TestShippingIsRefundedOnce(t *testing.T) {
	o := quotetest.Order(t, "EUR", `"shipping": {"price": "6.50"}, "lines": [`+quotetest.Line("A", 1, "28.00")+","+quotetest.Line("B", 1, "34.00")+"],"+quotetest.Paid("68.50"))
	p := quotetest.Policy(t, "shipping: always")
	first := quote.For(p, o, quotetest.Claim(order.Units{"A": 1}))
	quotetest.WantAmount(t, first, "34.50")
	quotetest.WantAmount(t, quote.For(p, quotetest.After(o, first), quotetest.Claim(order.Units{"B": 1})), "34.00")
}

func TestEachCurrencyHasItsOwnMinorUnit(t *testing.T) {
	for _, c := range []struct {
		currency          money.Currency
		item, rest, total string
		minor, left       money.Amount
	}{
		{"JPY", "350", "47650", "48000", 350, 47650},
		{"KWD", "7.250", "17.250", "24.500", 7250, 17250},
		{"SEK", "460.00", "575.00", "1035.00", 46000, 57500}, // what the customer paid in; no rate is ever applied
	} {
		o := quotetest.Order(t, string(c.currency), `"lines": [`+quotetest.Line("1", 1, c.item)+","+quotetest.Line("2", 1, c.rest)+"],"+quotetest.Paid(c.total))
		q := quote.For(quotetest.Policy(t, ""), o, quotetest.Claim(order.Units{"1": 1}))
		if quotetest.WantAmount(t, q, money.Decimal(c.item)); q.Amount != c.minor || q.Left != c.left || q.Currency != c.currency {
			t.Errorf("got %d %s with %d left, want %d %s with %d", q.Amount, q.Currency, q.Left, c.minor, c.currency, c.left)
		}
	}
}

func TestAGiftCardIsRefundedFirstAndNoTenderBeyondWhatItPaid(t *testing.T) {
	o := quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "85.00")+","+quotetest.Line("2", 1, "15.00")+`], "payments": [
		{"id": "card", "method": "card", "status": "captured", "amount": "70.00"}, {"id": "gift", "method": "gift_card", "status": "captured", "amount": "30.00"}]`)
	want := []order.Tender{{Payment: "gift", Method: "gift_card", Amount: 3000}, {Payment: "card", Method: "card", Amount: 5500}}
	if got := quote.For(quotetest.Policy(t, ""), o, quotetest.Claim(order.Units{"1": 1})).Tenders; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

const bothBack = `"shipments": [{"status": "delivered", "lines": {"1": 2}, "delivered_at": "2026-03-05T00:00:00Z"}], `

func TestOneReturnedParcelPaysOneFee(t *testing.T) {
	p := quotetest.Policy(t, `wait_for: return, return_fee: {USD: "6.00"}`)
	for returns, second := range map[string]money.Decimal{
		`{"status": "received", "lines": {"1": 2}}`:                                            "50.00",
		`{"status": "received", "lines": {"1": 1}}, {"status": "received", "lines": {"1": 1}}`: "44.00",
	} {
		o := quotetest.Order(t, "USD", bothBack+`"returns": [`+returns+`], "lines": [`+quotetest.Line("1", 2, "50.00")+"],"+quotetest.Paid("100.00"))
		first := quote.For(p, o, quotetest.Claim(order.Units{"1": 1}))
		quotetest.WantAmount(t, first, "44.00")
		q := quote.For(p, quotetest.After(o, first), quotetest.Claim(order.Units{"1": 1}))
		if quotetest.WantAmount(t, q, second); len(q.WaitsFor) > 0 || !reflect.DeepEqual(q.Flags, []quote.Flag{quote.SecondClaim}) {
			t.Errorf("waits for %v, with flags %v", q.WaitsFor, q.Flags)
		}
	}
}

func TestUnitsRefundedWithoutAReturnDoNotUseUpReceivedOnes(t *testing.T) {
	o := quotetest.Order(t, "USD", bothBack+`"lines": [`+quotetest.Line("1", 2, "50.00")+"],"+quotetest.Paid("100.00"))
	o = quotetest.After(o, quote.For(quotetest.Policy(t, ""), o, quotetest.Claim(order.Units{"1": 1})))
	o.Returns = []order.Return{{ID: "r", Status: order.ReturnReceived, Lines: order.Units{"1": 1}}}
	if q := quote.For(quotetest.Policy(t, "wait_for: return"), o, quotetest.Claim(order.Units{"1": 1})); len(q.WaitsFor) > 0 {
		t.Errorf("still waits for %v", q.WaitsFor)
	}
}

func TestWholeOrderShippingNeedsTheEarlierClausesToAllowIt(t *testing.T) {
	o := quotetest.Order(t, "USD", `"shipping": {"price": "5.00"}, "lines": [`+quotetest.Line("1", 2, "50.00")+"],"+quotetest.Paid("105.00"))
	for earlier, want := range map[string]money.Decimal{"shipping: whole_order": "55.00", "shipping: never": "50.00"} {
		half := quotetest.After(o, quote.For(quotetest.Policy(t, earlier), o, quotetest.Claim(order.Units{"1": 1})))
		quotetest.WantAmount(t, quote.For(quotetest.Policy(t, "shipping: whole_order"), half, quotetest.Claim(nil)), want)
	}
}

func TestAnExceptionStaysWithinWhatIsRefundable(t *testing.T) {
	o := quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "50.00")+"],"+quotetest.Paid("50.00"))
	c := quotetest.Claim(nil)
	c.Exception = quote.Exception{NoLines: true, Goodwill: 5000}
	quotetest.WantAmount(t, quote.For(quotetest.Policy(t, ""), o, c), "50.00")
	if c.Exception.Goodwill++; quote.For(quotetest.Policy(t, ""), o, c).Cause != quote.AboveRefundable {
		t.Error("a cent more than was paid is not refused")
	}
}
