package quote_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

// abroad is a lamp at 60.00, a vase at 25.00 and parcel protection at 4.00, with 10.00 of shipping, 9.00 of duties
// and a tip of 2.00. More fields are added to it.
func abroad(t *testing.T, more ...string) order.Order {
	protection := `{"id": "3", "title": "Protection", "quantity": 1, "unit_price": "4.00", "ships": false}`
	fields := append([]string{
		`"lines": [` + quotetest.Line("1", 1, "60.00") + "," + quotetest.Line("2", 1, "25.00") + "," + protection + "]",
		`"shipping": {"price": "10.00"}, "duties": "9.00", "tip": "2.00"`, quotetest.Paid("110.00"),
	}, more...)
	return quotetest.Order(t, "USD", strings.Join(fields, ","))
}

func parcelThatIs(status string) string {
	return `"shipments": [{"status": "` + status + `", "lines": {"1": 1, "2": 1, "3": 1}, "delivered_at": "2026-03-05T15:00:00Z"}]`
}

func wantCause(t *testing.T, q quote.Quote, cause quote.Cause, words string) {
	t.Helper()
	if q.Cause != cause || !strings.Contains(q.Detail.String(), words) || q.Amount != 0 {
		t.Fatalf("got %s of %d (%s: %s), want %s with %q", q.Outcome, q.Amount, q.Cause, q.Detail, cause, words)
	}
}

func TestDutiesATipAndAddOnsGoBackOnlyIfTheCustomerGotNothing(t *testing.T) {
	const protectionFulfilled = `"shipments": [{"status": "shipped", "lines": {"3": 1}}]`
	both := order.Units{"1": 1, "2": 1}
	for name, c := range map[string]struct {
		order order.Order
		lines order.Units
		want  money.Decimal
	}{
		"cancelled":                        {abroad(t), nil, "110.00"},
		"cancelled, naming only the goods": {abroad(t), both, "110.00"},
		"only the add-on is fulfilled":     {abroad(t, protectionFulfilled), nil, "110.00"},
		"lost":                             {abroad(t, parcelThatIs("lost")), nil, "110.00"},
		"intercepted":                      {abroad(t, parcelThatIs("intercepted")), nil, "110.00"},
		"a part is cancelled":              {abroad(t), order.Units{"1": 1, "3": 1}, "60.00"},
		"delivered":                        {abroad(t, parcelThatIs("delivered")), nil, "95.00"},
		"delivered, naming only the goods": {abroad(t, parcelThatIs("delivered")), both, "95.00"},
	} {
		t.Run(name, func(t *testing.T) {
			quotetest.WantAmount(t, quote.For(quotetest.Policy(t, "shipping: whole_order"), c.order, quotetest.Claim(c.lines)), c.want)
		})
	}
}

func TestChargesGoBackOnceThroughASequenceOfRefunds(t *testing.T) {
	p := quotetest.Policy(t, "shipping: whole_order")
	tipOnly := quotetest.Claim(nil)
	tipOnly.Exception = quote.Exception{NoLines: true, ChargesOf: order.ChargesOf[bool]{Tip: true}}
	o := abroad(t, `"refunds": [{"status": "succeeded", "amount": "4.00", "duties": "4.00"}]`)

	tip := quote.For(p, o, tipOnly)
	quotetest.WantAmount(t, tip, "2.00")
	o = quotetest.After(o, tip)
	wantCause(t, quote.For(p, o, tipOnly), quote.NothingToPay, "")
	lamp := quote.For(p, o, quotetest.Claim(order.Units{"1": 1}))
	quotetest.WantAmount(t, lamp, "60.00")
	rest := quote.For(p, quotetest.After(o, lamp), quotetest.Claim(order.Units{"2": 1}))
	quotetest.WantAmount(t, rest, "44.00") // the vase, the protection, the shipping and 5.00 of duties
	if rest.Cap != 0 || rest.Left != 0 {
		t.Errorf("%d was capped, and %d is left", rest.Cap, rest.Left)
	}
}

func TestAPersonAddsChargesAndAddOns(t *testing.T) {
	p := quotetest.Policy(t, "restocking_percent: 10")
	o := abroad(t, parcelThatIs("delivered"))
	protection := quotetest.Claim(order.Units{"3": 1})
	wantCause(t, quote.For(p, o, protection), quote.OnlyAddOns, "1 × Protection")
	protection.Exception.AddOns = true
	quotetest.WantAmount(t, quote.For(p, o, protection), "4.00")

	lamp := quotetest.Claim(order.Units{"1": 1})
	lamp.Exception.Duties = true
	quotetest.WantAmount(t, quote.For(p, o, lamp), "63.00")
}

func TestLinesThatDoNotShipAreTheGoodsOfAnOrderWithNoOthers(t *testing.T) {
	ebook := `"lines": [{"id": "1", "title": "E-book", "quantity": 2, "unit_price": "8.00", "ships": false}],`
	quotetest.WantAmount(t, quote.For(quotetest.Policy(t, ""), quotetest.Order(t, "USD", ebook+quotetest.Paid("16.00")), quotetest.Claim(order.Units{"1": 1})), "8.00")
}

func TestAFreeLineDoesNotHoldBackTheShipping(t *testing.T) {
	p, err := policy.Parse([]byte(`{version: v1, clauses: [
		{id: gift, text: Gifts., when: {skus: [GIFT]}, then: {outcome: refund}},
		{id: all, text: All., then: {outcome: refund, shipping: whole_order}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	gift := `{"id": "2", "sku": "GIFT", "title": "Strap", "quantity": 1, "unit_price": "0.00"}`
	o := quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "60.00")+","+gift+`], "shipping": {"price": "10.00"},`+quotetest.Paid("70.00"))
	quotetest.WantAmount(t, quote.For(p, o, quotetest.Claim(order.Units{"1": 1})), "70.00")
	quotetest.WantAmount(t, quote.For(p, o, quotetest.Claim(nil)), "70.00")
	wantCause(t, quote.For(p, o, quotetest.Claim(order.Units{"2": 1})), quote.NothingToPay, "Strap cost nothing")
}

func TestAReturnWithNoLinesIsOfTheOnlyGoodsBesideAnAddOn(t *testing.T) {
	protection := `{"id": "2", "title": "Protection", "quantity": 1, "unit_price": "4.00", "ships": false}`
	book := order.NewBook([]order.Order{quotetest.Order(t, "USD", `"lines": [`+quotetest.Line("1", 1, "60.00")+","+protection+"],"+quotetest.Paid("64.00"))})
	var news order.GoodsNews
	if err := json.Unmarshal([]byte(`{"order": "o", "return_status": "received", "return": "r"}`), &news); err != nil {
		t.Fatal(err)
	}
	if err := book.Tell([]order.GoodsNews{news}, quotetest.Asked); err != nil {
		t.Fatal(err)
	}
	if back := book.Merged()[0].Unclaimed(); len(back) != 1 || back["1"] != 1 {
		t.Errorf("%v came back", back)
	}
}

func TestChargesSurviveThePublicFormat(t *testing.T) {
	o := abroad(t, `"converted": true, "refunds": [{"status": "succeeded", "amount": "2.00", "tip": "2.00"}]`)
	again, err := order.Parse(o.Public())
	if err != nil || !again.Same(o) || again.Duties != 900 || again.Refunds[0].Tip != 200 {
		t.Fatalf("got %+v, %v", again, err)
	}
	if q := quote.For(quotetest.Policy(t, ""), again, quotetest.Claim(nil)); !slices.Equal(q.Flags, []quote.Flag{quote.Converted}) {
		t.Errorf("the flags are %v", q.Flags)
	}
}
