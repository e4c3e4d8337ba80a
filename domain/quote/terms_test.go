package quote_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

func everyTerm(quote.Term) bool { return true }

func TestEveryTermHasALabel(t *testing.T) {
	for _, term := range quote.Terms {
		if label := term.Label(); label.String() == string(label.Code()) {
			t.Errorf("messages/terms.yaml lacks %s", term.Code)
		}
	}
}

func TestEveryAmountOfAQuoteIsOnItsReceipt(t *testing.T) {
	notTerms := []string{"Amount", "Left", "ShippingTax"}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[quote.Quote]()) {
		if field.Type != reflect.TypeFor[money.Amount]() || slices.Contains(notTerms, field.Name) {
			continue
		}
		var q quote.Quote
		reflect.ValueOf(&q).Elem().FieldByIndex(field.Index).SetInt(7)
		if sum := q.In(policy.InMoney).SumWhere(everyTerm); sum != 7 && sum != -7 {
			t.Errorf("with 7 in %s the receipt comes to %d: exactly one term must read that field", field.Name, sum)
		}
	}
}

// anyClaim draws an order and a claim on it, among which each term occurs.
func anyClaim(t *rapid.T) (order.Order, quote.Claim) {
	o, total := anyOrder(t)
	card := &o.Payments[0]
	card.Multiple = amount(t, 0, 10)
	for _, charge := range order.Charges {
		o.SetCharge(charge, amount(t, 0, 900))
		card.Amount += o.Charge(charge)
	}
	earlier := order.Refund{ID: "earlier", Payment: card.ID, Status: order.Succeeded, Amount: amount(t, 0, card.Amount)}
	if rapid.Bool().Draw(t, "advance") {
		earlier.Against = "T"
	} else {
		earlier.Goodwill = true
	}
	o.Refunds = []order.Refund{earlier}

	claim := quotetest.Claim(someUnits(t, o))
	claim.Exception = quote.Exception{Override: true, Goodwill: amount(t, 0, 500)}
	if rapid.Bool().Draw(t, "charged twice") {
		claim.Reason = policy.DuplicateCharge
		o.Payments = append(o.Payments, order.Payment{ID: "again", Status: order.Captured, Amount: total})
	}
	return o, claim
}

func TestTheTermsOfAReceiptAddUpToItsAmount(t *testing.T) {
	p := quotetest.Policy(t, `remedies: {refund: {}, store_credit: {bonus_percent: 10}, partial_refund: {}},
		shipping: always, restocking_percent: 10, return_fee: {USD: "6", JPY: "700", KWD: "2"}`)
	wishes := []quote.Wish{{}, {Remedy: policy.StoreCredit}, {Remedy: policy.PartialRefund, Percent: money.Whole / 5}}
	occurred := map[quote.TermCode]bool{}
	rapid.Check(t, func(t *rapid.T) {
		o, claim := anyClaim(t)
		for range 2 {
			claim.Wish = rapid.SampledFrom(wishes).Draw(t, "wish")
			q := quote.For(p, o, claim)
			checkReceipt(t, q)
			for _, payout := range q.Payouts() {
				var sum money.Amount
				for term, amount := range payout.Receipt() {
					sum += amount
					occurred[term.Code] = occurred[term.Code] || amount != 0
				}
				if sum != payout.Amount {
					t.Fatalf("the terms come to %d, but the amount is %d", sum, payout.Amount)
				}
			}
			o = quotetest.After(o, q)
		}
	})
	for _, term := range quote.Terms {
		if !occurred[term.Code] {
			t.Errorf("no quote had %s; let anyClaim draw it", term.Code)
		}
	}
}
