package refund_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/refund"
)

func TestAnOrdersDiscountIsSplitOverItsLines(t *testing.T) {
	o := order(t, "EUR", `"discount": "15.00", "lines": [`+line("A", 1, "64.00")+","+line("B", 1, "37.00")+","+line("C", 1, "19.00")+"],"+paid("105.00"))
	for id, want := range map[refund.LineID]refund.Decimal{"A": "56.00", "B": "32.37", "C": "16.63"} {
		wantAmount(t, policy(t, "").Quote(o, claim(refund.Units{id: 1})), want)
	}
}

func TestTaxIsNotAddedToAPriceThatIncludesIt(t *testing.T) {
	o := order(t, "EUR", `"taxes_included": true, "lines": [{"id": "1", "title": "Item", "quantity": 1, "unit_price": "72.60", "tax": "12.60"}],`+paid("72.60"))
	wantAmount(t, policy(t, "").Quote(o, claim(nil)), "72.60")
}

func TestRoundingDoesNotDriftAcrossPartialRefunds(t *testing.T) {
	fresh := order(t, "USD", `"lines": [{"id": "1", "title": "Item", "quantity": 3, "unit_price": "7.00", "discount": "1.00"}],`+paid("20.00"))
	for _, steps := range [][]struct {
		units int
		want  refund.Decimal
	}{{{1, "6.67"}, {1, "6.66"}, {1, "6.67"}}, {{2, "13.33"}, {1, "6.67"}}} {
		o := fresh
		for _, step := range steps {
			q := policy(t, "").Quote(o, claim(refund.Units{"1": step.units}))
			wantAmount(t, q, step.want)
			o = after(o, q)
		}
	}
}

func TestShippingIsRefundedOnce(t *testing.T) {
	o := order(t, "EUR", `"shipping": {"price": "6.50"}, "lines": [`+line("A", 1, "28.00")+","+line("B", 1, "34.00")+"],"+paid("68.50"))
	p := policy(t, "shipping: always")
	first := p.Quote(o, claim(refund.Units{"A": 1}))
	wantAmount(t, first, "34.50")
	wantAmount(t, p.Quote(after(o, first), claim(refund.Units{"B": 1})), "34.00")
}

func TestEachCurrencyHasItsOwnMinorUnit(t *testing.T) {
	for _, c := range []struct {
		currency          refund.Currency
		item, rest, total string
		minor, left       refund.Amount
	}{
		{"JPY", "350", "47650", "48000", 350, 47650},
		{"KWD", "7.250", "17.250", "24.500", 7250, 17250},
		{"SEK", "460.00", "575.00", "1035.00", 46000, 57500}, // what the customer paid in; no rate is ever applied
	} {
		o := order(t, string(c.currency), `"lines": [`+line("1", 1, c.item)+","+line("2", 1, c.rest)+"],"+paid(c.total))
		q := policy(t, "").Quote(o, claim(refund.Units{"1": 1}))
		if wantAmount(t, q, refund.Decimal(c.item)); q.Amount != c.minor || q.Left != c.left || q.Currency != c.currency {
			t.Errorf("got %d %s with %d left, want %d %s with %d", q.Amount, q.Currency, q.Left, c.minor, c.currency, c.left)
		}
	}
}

func TestAGiftCardIsRefundedFirstAndNoTenderBeyondWhatItPaid(t *testing.T) {
	o := order(t, "USD", `"lines": [`+line("1", 1, "85.00")+","+line("2", 1, "15.00")+`], "payments": [
		{"id": "card", "method": "card", "status": "captured", "amount": "70.00"}, {"id": "gift", "method": "gift_card", "status": "captured", "amount": "30.00"}]`)
	want := []refund.Tender{{Payment: "gift", Method: "gift_card", Amount: 3000}, {Payment: "card", Method: "card", Amount: 5500}}
	if got := policy(t, "").Quote(o, claim(refund.Units{"1": 1})).Tenders; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATypedAmountIsReadRightlyOrRefused(t *testing.T) {
	for _, c := range []struct {
		currency refund.Currency
		typed    string
		want     refund.Amount
		refusal  string
	}{
		{"EUR", "18,40", 1840, ""}, {"EUR", "18.4", 1840, ""}, {"EUR", " 1.250,00 €", 125000, ""}, {"EUR", "1,250.00", 125000, ""},
		{"EUR", "1 250,5", 125050, ""}, {"EUR", "eur 12", 1200, ""}, {"CNY", "１８．４０", 1840, ""}, {"JPY", "1,250", 1250, ""}, {"KWD", "7.250", 7250, ""},
		{"EUR", "1,250", 0, "ambiguous"}, {"EUR", "1.250", 0, "ambiguous"}, {"KWD", "7,250", 0, "ambiguous"}, {"JPY", "350.5", 0, "more decimals"},
		{"EUR", "-5", 0, "not an amount"}, {"EUR", "1e3", 0, "not an amount"}, {"EUR", "1,2,3", 0, "not an amount"}, {"EUR", "5 USD", 0, "not an amount"},
		{"EUR", "€", 0, "not an amount"}, {"EUR", "$5", 0, "not an amount"}, {"CAD", "$5", 500, ""}, {"EUR", "99999999999999999999", 0, "larger than"},
	} {
		got, err := c.currency.ParseTyped(c.typed)
		if got != c.want || (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%q in %s: got %d, %v; want %d, %q", c.typed, c.currency, got, err, c.want, c.refusal)
		}
	}
}

const bothBack = `"shipments": [{"status": "delivered", "lines": {"1": 2}, "delivered_at": "2026-03-05T00:00:00Z"}], `

func TestOneReturnedParcelPaysOneFee(t *testing.T) {
	p := policy(t, `wait_for: return, return_fee: {USD: "6.00"}`)
	for returns, second := range map[string]refund.Decimal{
		`{"status": "received", "lines": {"1": 2}}`:                                            "50.00",
		`{"status": "received", "lines": {"1": 1}}, {"status": "received", "lines": {"1": 1}}`: "44.00",
	} {
		o := order(t, "USD", bothBack+`"returns": [`+returns+`], "lines": [`+line("1", 2, "50.00")+"],"+paid("100.00"))
		first := p.Quote(o, claim(refund.Units{"1": 1}))
		wantAmount(t, first, "44.00")
		q := p.Quote(after(o, first), claim(refund.Units{"1": 1}))
		if wantAmount(t, q, second); len(q.WaitsFor) > 0 || !reflect.DeepEqual(q.Flags, []refund.Flag{refund.SecondClaim}) {
			t.Errorf("waits for %v, with flags %v", q.WaitsFor, q.Flags)
		}
	}
}

func TestUnitsRefundedWithoutAReturnDoNotUseUpReceivedOnes(t *testing.T) {
	o := order(t, "USD", bothBack+`"lines": [`+line("1", 2, "50.00")+"],"+paid("100.00"))
	o = after(o, policy(t, "").Quote(o, claim(refund.Units{"1": 1})))
	o.Returns = []refund.Return{{ID: "r", Status: refund.ReturnReceived, Lines: refund.Units{"1": 1}}}
	if q := policy(t, "wait_for: return").Quote(o, claim(refund.Units{"1": 1})); len(q.WaitsFor) > 0 {
		t.Errorf("still waits for %v", q.WaitsFor)
	}
}

func TestWholeOrderShippingNeedsTheEarlierClausesToAllowIt(t *testing.T) {
	o := order(t, "USD", `"shipping": {"price": "5.00"}, "lines": [`+line("1", 2, "50.00")+"],"+paid("105.00"))
	for earlier, want := range map[string]refund.Decimal{"shipping: whole_order": "55.00", "shipping: never": "50.00"} {
		half := after(o, policy(t, earlier).Quote(o, claim(refund.Units{"1": 1})))
		wantAmount(t, policy(t, "shipping: whole_order").Quote(half, claim(nil)), want)
	}
}

func TestAnExceptionStaysWithinWhatIsRefundable(t *testing.T) {
	o := order(t, "USD", `"lines": [`+line("1", 1, "50.00")+"],"+paid("50.00"))
	c := claim(nil)
	c.Exception = refund.Exception{NoLines: true, Goodwill: 5000}
	wantAmount(t, policy(t, "").Quote(o, c), "50.00")
	if c.Exception.Goodwill++; policy(t, "").Quote(o, c).Cause != refund.AboveRefundable {
		t.Error("a cent more than was paid is not refused")
	}
}
