package order_test

import (
	"testing"
	"time"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote/quotetest"
)

var (
	lamp  = order.Purpose{Lines: order.Units{"1": 1}}
	scarf = order.Purpose{Lines: order.Units{"2": 1}}
)

func row(id order.RefundID, to order.PaymentID, amount money.Amount) order.Refund {
	return order.Refund{ID: id, Payment: to, Status: order.Succeeded, Amount: amount}
}

func with(r order.Refund, action string, purpose order.Purpose) order.Refund {
	r.Action, r.PurposeOf = action, purpose
	return r
}

// ours is a refund for the lamp to "p", an order's one payment of 120.00.
func ours(action string, amount money.Amount, before order.ReportedAmounts) order.Paid {
	paid := order.Paid{Refund: with(row(order.RefundID(action), "p", amount), action, lamp), Route: order.RouteShop, Before: before, Of: 12000}
	paid.Own = &order.Own{}
	return paid
}

func captured(id order.PaymentID, method string, amount money.Amount) order.Payment {
	return order.Payment{ID: id, Method: method, Status: order.Captured, Amount: amount}
}

func fromFile(rows ...order.Refund) order.Order {
	lines := []order.Line{{ID: "1", Title: "Lamp", Quantity: 9}, {ID: "2", Title: "Scarf", Quantity: 9}}
	return order.Order{Lines: lines, Payments: []order.Payment{captured("p", "card", 12000)}, Refunds: rows}
}

func fromStore(rows ...order.Refund) order.Order {
	o := fromFile(rows...)
	o.Source.Via = "store"
	return o
}

func provides(rows ...order.Refund) map[order.PaymentID]order.Provided {
	return map[order.PaymentID]order.Provided{"p": {Refunds: rows}}
}

func wantRefunded(t *testing.T, o order.Order, refunded, unexplained money.Amount) {
	t.Helper()
	b, open := o.Balance(), money.Amount(0)
	for _, r := range b.Unexplained {
		open += r.Amount
	}
	if b.Refunded != refunded || open != unexplained {
		t.Errorf("%d is refunded and %d unexplained, want %d and %d: %+v", b.Refunded, open, refunded, unexplained, o.Refunds)
	}
}

// confirmed merges once a person has said of each doubt that it is the same refund. There must be that many.
func confirmed(t *testing.T, doubts int, snapshot order.Order, facts order.Facts, own []order.Paid) order.Order {
	t.Helper()
	for range doubts {
		o := order.Merge(snapshot, facts, own)
		if len(o.Doubts) == 0 {
			t.Fatalf("nobody is asked: %+v", o.Refunds)
		}
		facts.Enter(order.Typed{Answer: &order.Answer{Pairing: o.Doubts[0].Pairing, Same: true}})
	}
	o := order.Merge(snapshot, facts, own)
	if len(o.Doubts) > 0 {
		t.Errorf("these are still asked: %+v", o.Doubts)
	}
	return o
}

func TestARouteDecidesWhetherTheShopsTotalIsOurs(t *testing.T) {
	for route, c := range map[order.Route]struct {
		refunded money.Amount
		doubts   int
	}{
		order.RouteShop: {2000, 0}, order.RouteOutside: {4000, 0},
		order.RouteProvider: {4000, 1}, order.RouteUnknown: {4000, 1}, order.RouteUnrecorded: {4000, 1},
	} {
		paid := ours("a", 2000, nil)
		paid.Route = route
		o := order.Merge(fromFile(row(order.RefundedTotal, "p", 2000)), order.Facts{}, []order.Paid{paid})
		if got := o.Balance().Refunded; got != c.refunded || len(o.Doubts) != c.doubts {
			t.Errorf("%q: %d is refunded, with the doubts %+v", route, got, o.Doubts)
		}

		paid.Reference = "x"
		o = order.Merge(fromFile(row("x", "p", 2000)), order.Facts{}, []order.Paid{paid})
		if got := o.Balance().Refunded; got != 2000 || len(o.Doubts) > 0 {
			t.Errorf("%q, under its reference: %d is refunded, with the doubts %+v", route, got, o.Doubts)
		}
	}
}

func TestAnExportDatedBeforeOurPaymentDoesNotPassForIt(t *testing.T) {
	paid, export := ours("a", 2000, nil), fromFile(row(order.RefundedTotal, "p", 2000))
	paid.Began = quotetest.Asked
	export.UpdatedAt = quotetest.Asked.Add(-time.Hour)
	wantRefunded(t, confirmed(t, 1, export, order.Facts{}, []order.Paid{paid}), 2000, 0)
	export.UpdatedAt = quotetest.Asked.Add(time.Hour)
	wantRefunded(t, confirmed(t, 0, export, order.Facts{}, []order.Paid{paid}), 2000, 0)
}

func TestNobodyIsAskedOnceAProviderHasPaidEverythingBack(t *testing.T) {
	paid := ours("a", 12000, nil)
	paid.Route = order.RouteProvider
	export := fromFile(row(order.RefundedTotal, "p", 12000))
	wantRefunded(t, confirmed(t, 0, export, order.Facts{}, []order.Paid{paid}), 12000, 0)
}

func TestARefundOfALineThatIsGoneOrHasShrunkMustBeExplained(t *testing.T) {
	own := []order.Paid{ours("a", 2000, nil), ours("b", 2000, nil)}
	gone, split := fromFile(with(row("x", "p", 500), "", lamp)), fromFile()
	gone.Lines = gone.Lines[1:]
	split.Lines[0].Quantity = 1
	wantRefunded(t, order.Merge(gone, order.Facts{}, own), 4500, 4500)
	wantRefunded(t, order.Merge(split, order.Facts{}, own), 4000, 4000)
}

func TestTwoOfOursEachFindTheirOwnRow(t *testing.T) {
	own := []order.Paid{ours("a", 3000, nil), ours("b", 4500, nil)}
	wantRefunded(t, order.Merge(fromFile(row("y", "p", 4500), row("x", "p", 3000)), order.Facts{}, own), 7500, 0)

	own = []order.Paid{ours("a", 3000, nil), ours("b", 3000, order.ReportedAmounts{"x": 3000})}
	wantRefunded(t, order.Merge(fromFile(row("y", "p", 3000), row("x", "p", 3000)), order.Facts{}, own), 6000, 0)
}

func TestARefundEnteredAfterOursSharesATotalWithIt(t *testing.T) {
	entered := order.Paid{Refund: with(row("entered", "p", 2000), "", scarf), Route: order.RouteShop, Before: order.ReportedAmounts{"total": 3000}, Of: 12000}
	facts := order.Facts{Refunds: []order.Paid{entered}}
	wantRefunded(t, order.Merge(fromFile(row("total", "p", 5000)), facts, []order.Paid{ours("a", 3000, nil)}), 5000, 0)
}

func TestOursIsNoPartOfALargerRefundAtAStoreOrAProvider(t *testing.T) {
	own := []order.Paid{ours("a", 3000, nil)}
	wantRefunded(t, order.Merge(fromStore(row("x", "p", 4500)), order.Facts{}, own), 7500, 4500)
	wantRefunded(t, order.Merge(fromFile(), order.Facts{Provided: provides(row("x", "p", 4500))}, own), 7500, 4500)
}

func TestARowThatNamesOursHidesNoMoreThanOurAmount(t *testing.T) {
	own, tagged := []order.Paid{ours("a", 3000, nil)}, func(id order.RefundID, amount money.Amount) order.Refund {
		return with(row(id, "p", amount), "a", order.Purpose{})
	}
	wantRefunded(t, order.Merge(fromStore(tagged("x", 5000)), order.Facts{}, own), 5000, 2000)
	wantRefunded(t, order.Merge(fromStore(tagged("x", 3000), tagged("y", 3000)), order.Facts{}, own), 6000, 0)
}

func TestOursCountsOnceUnderItsReferenceEvenIfShortOrOnAnotherPayment(t *testing.T) {
	paid := ours("a", 3000, nil)
	paid.Reference = "x"
	wantRefunded(t, order.Merge(fromFile(row("x", "p", 2500)), order.Facts{}, []order.Paid{paid}), 3000, 0)
	wantRefunded(t, order.Merge(fromFile(row("x", "other", 3000)), order.Facts{}, []order.Paid{paid}), 3000, 0)
}

func TestOursPrefersTheRowThatNamesItsGoods(t *testing.T) {
	o := fromFile(row("x", "p", 3000), with(row("y", "p", 3000), "", lamp))
	wantRefunded(t, order.Merge(o, order.Facts{}, []order.Paid{ours("a", 3000, nil)}), 6000, 3000)
}

func TestTheTendersOfOursAreFoundInOneRefund(t *testing.T) {
	o := fromFile(with(row("x", "p", 3000), "one", lamp), with(row("y", "gift", 1000), "another", lamp),
		with(row("a", "p", 3000), "both", lamp), with(row("b", "gift", 1000), "both", lamp))
	o.Payments = append(o.Payments, captured("gift", order.GiftCard, 2000))
	own := []order.Paid{ours("act", 3000, nil), ours("act", 1000, nil)}
	own[1].ID, own[1].Payment, own[1].Of = "second", "gift", 2000
	if units := order.Merge(o, order.Facts{}, own).Balance().Units; units["1"] != 3 {
		t.Errorf("%v count as refunded, want three lamps", units)
	}
}

func TestARefundThatWasExplainedAsOtherGoodsIsNotOurs(t *testing.T) {
	facts := order.Facts{Explanations: []order.Explanation{{Refund: "x", Amount: 3000, Purpose: scarf}}}
	wantRefunded(t, order.Merge(fromFile(row("x", "p", 3000)), facts, []order.Paid{ours("a", 3000, nil)}), 6000, 0)
}

func TestARefundThatIsExplainedTwiceHidesNoOther(t *testing.T) {
	facts := order.Facts{
		Provided:     provides(row("re_1", "p", 3000), row("re_2", "p", 3000)),
		Explanations: []order.Explanation{{Refund: "re_1", Amount: 3000, Purpose: lamp}},
	}
	wantRefunded(t, confirmed(t, 1, fromFile(with(row("x", "p", 3000), "", lamp)), facts, nil), 6000, 3000)
}

func TestAnEarlierRefundThatAStoreRenamesIsStillNotOurs(t *testing.T) {
	own := []order.Paid{ours("a", 3000, order.ReportedAmounts{"total": 3000})}
	wantRefunded(t, order.Merge(fromStore(row("x", "p", 3000)), order.Facts{}, own), 6000, 3000)
}

func TestOursFollowsAPaymentThatIsRenamedOrDivided(t *testing.T) {
	own := []order.Paid{ours("a", 4000, nil)}
	renamed := fromStore(row("x", "card", 4000))
	renamed.Payments[0].ID = "card"
	wantRefunded(t, order.Merge(renamed, order.Facts{}, own), 4000, 0)

	divided := fromStore(with(row("x", "p", 3000), "theirs", lamp), with(row("y", "card", 1000), "theirs", lamp))
	divided.Payments = []order.Payment{captured("p", order.GiftCard, 3000), captured("card", "card", 9000)}
	wantRefunded(t, order.Merge(divided, order.Facts{}, own), 4000, 0)
}

func TestAGuessedTenderMovesToItsRowInALargerRefund(t *testing.T) {
	o := fromStore(with(row("x", "gift", 1000), "theirs", order.Purpose{}), with(row("y", "p", 2000), "theirs", order.Purpose{}))
	o.Payments = append(o.Payments, captured("gift", order.GiftCard, 3000))
	facts := order.Facts{Refunds: []order.Paid{{Route: order.RouteShop, Reference: "listed", Refund: row("entered", "gift", 2000)}}}
	merged := order.Merge(o, facts, nil)
	if wantRefunded(t, merged, 3000, 3000); merged.Refunds[1].Payment != "p" {
		t.Errorf("got %+v", merged.Refunds)
	}
}

func TestOursThatIsReportedAsFailedTakesNoOtherRow(t *testing.T) {
	failed := with(row("x", "p", 3000), "a", order.Purpose{})
	failed.Status = order.Failed
	wantRefunded(t, order.Merge(fromStore(failed, row("y", "p", 3000)), order.Facts{}, []order.Paid{ours("a", 3000, nil)}), 6000, 3000)
}

func TestATotalAndAListOfTheSameRefundsCountOnceInEitherOrder(t *testing.T) {
	total, list := fromFile(row(order.RefundedTotal, "p", 5000)), fromFile(row("x", "p", 3000), row("y", "p", 1000))
	wantRefunded(t, order.Reimport(total, list), 5000, 5000)
	wantRefunded(t, order.Reimport(list, total), 5000, 5000)
}

func TestTwoExportsOfOneRefundAgreeInEitherOrder(t *testing.T) {
	grown, failed := row("x", "p", 5000), row("x", "p", 4500)
	grown.Status, failed.Status = order.Pending, order.Failed
	for _, other := range []order.Refund{grown, failed} {
		a, b, want := fromFile(row("x", "p", 3000)), fromFile(other), max(3000, fromFile(other).Balance().Refunded)
		wantRefunded(t, order.Reimport(a, b), want, want)
		wantRefunded(t, order.Reimport(b, a), want, want)
	}
}

func TestTendersThatOneExportShowsAsOneAreNoDoubleCharge(t *testing.T) {
	joined, apart := fromFile(), fromFile(row("x", "card", 1000))
	apart.Payments = []order.Payment{captured("p", order.GiftCard, 3000), captured("card", "card", 9000)}
	for _, o := range []order.Order{order.Reimport(joined, apart), order.Reimport(apart, joined)} {
		if _, paid := o.Payment(o.Refunds[0].Payment); !paid || o.Balance().Captured != 12000 {
			t.Errorf("the payments are %+v, and the refunds %+v", o.Payments, o.Refunds)
		}
	}
}

func TestARefundThatWasExplainedAtItsProviderStaysSoWhenTheShopReportsIt(t *testing.T) {
	for _, purpose := range []order.Purpose{lamp, {Goodwill: true}, {Shipping: 3000}, {Against: "T-1"}} {
		facts := order.Facts{Provided: provides(row("re_1", "p", 3000)), Explanations: []order.Explanation{{Refund: "re_1", Amount: 3000, Purpose: purpose}}}
		approved, now := order.Merge(fromFile(), facts, nil), confirmed(t, 1, fromFile(row(order.RefundedTotal, "p", 3000)), facts, nil)
		if changes := now.Since(approved.Statement()).Lines(); len(changes) > 0 {
			t.Errorf("an approval would be void: %q", changes)
		}
	}
}

func TestMoneyThatLeftUnderAFailedRefundOfOursPassesForNoOther(t *testing.T) {
	failed := ours("a", 3000, nil)
	failed.Status, failed.Reference = order.Failed, "re_1"
	for _, left := range []order.Refund{row("re_1", "p", 3000), with(row("x", "p", 3000), "a", order.Purpose{})} {
		for _, amount := range []money.Amount{3000, 2000} {
			merged := order.Merge(fromFile(left), order.Facts{}, []order.Paid{failed, ours("b", amount, nil)})
			if got := merged.Balance().Refunded; got != 3000+amount {
				t.Errorf("%d is refunded, want %d: %+v", got, 3000+amount, left)
			}
		}
	}
}

func listed(reference order.RefundID, amount money.Amount) order.Paid {
	return order.Paid{Route: order.RouteShop, Reference: reference, Refund: row("listed_"+reference, "p", amount)}
}

func TestAListedRefundCountsOnceIfItsProviderNamesItAndTheShopGivesItsGoods(t *testing.T) {
	facts := order.Facts{Refunds: []order.Paid{listed("re_1", 3000)}, Provided: provides(row("re_1", "p", 3000))}
	wantRefunded(t, order.Merge(fromFile(with(row("x", "p", 3000), "", lamp)), facts, nil), 3000, 0)
}

func TestAListedRefundKeepsTheRowThatNamesIt(t *testing.T) {
	o := fromFile(row("x", "gift", 3000))
	o.Payments = append(o.Payments, captured("gift", order.GiftCard, 3000))
	facts := order.Facts{Refunds: []order.Paid{listed("re_1", 3000)}, Provided: provides(row("re_1", "p", 3000))}
	wantRefunded(t, order.Merge(o, facts, []order.Paid{ours("a", 3000, nil)}), 9000, 6000)
}

func TestAListedRefundKeepsItsAmountIfOursMayBeInItsRow(t *testing.T) {
	facts := order.Facts{Refunds: []order.Paid{listed("receipt", 2000)}, Provided: provides(with(row("re_2", "p", 1000), "a", order.Purpose{}), row("re_1", "p", 2000))}
	wantRefunded(t, confirmed(t, 1, fromFile(row("re_1", "p", 2000)), facts, []order.Paid{ours("a", 1000, nil)}), 3000, 2000)
}

func TestTwoListedRefundsAreNotOneThatIsReportedTwice(t *testing.T) {
	facts := order.Facts{Refunds: []order.Paid{listed("one", 3000), listed("other", 3000)}, Provided: provides(row("re_1", "p", 3000))}
	wantRefunded(t, confirmed(t, 1, fromFile(with(row("re_1", "p", 3000), "theirs", lamp)), facts, nil), 6000, 3000)
}

// A person explained 10.00 of a total before the provider was read. An older export then raised the total to 20.00,
// and they truly said that this one does not hold the provider's 10.00. The next export may hold it again.
func TestAnExplanationIsAskedForAgainAfterAnAnswerIfARefundHasFailed(t *testing.T) {
	for status, unexplained := range map[order.RefundStatus]money.Amount{order.Failed: 2000, order.Succeeded: 1000} {
		other := row("re_1", "p", 5000)
		other.Status = status
		facts := order.Facts{Provided: provides(with(other, "", scarf), with(row("re_2", "p", 1000), "", lamp))}
		explained := order.Explanation{Refund: order.RefundedTotal, Amount: 1000, Purpose: lamp}
		facts.Enter(order.Typed{
			Entered: order.Signature{At: quotetest.Asked}, Explanation: &order.TypedExplanation{Explanation: explained},
		})
		snapshot := fromFile(row(order.RefundedTotal, "p", 2000))
		asked := order.Merge(snapshot, facts, nil).Doubts
		if len(asked) != 1 {
			t.Fatalf("the doubts are %+v", asked)
		}
		facts.Enter(order.Typed{
			Entered: order.Signature{At: quotetest.Asked.Add(time.Hour)}, Answer: &order.Answer{Pairing: asked[0].Pairing},
		})
		refunded := map[order.RefundStatus]money.Amount{order.Failed: 3000, order.Succeeded: 8000}[status]
		wantRefunded(t, order.Merge(snapshot, facts, nil), refunded, unexplained)
	}
}

func TestAnExplanationFromBeforeOursBeganStandsWheneverOursEnds(t *testing.T) {
	hour := func(n time.Duration) time.Time { return quotetest.Asked.Add(n * time.Hour) }
	var facts order.Facts
	explained := order.Explanation{Refund: order.RefundedTotal, Amount: 2000, Purpose: scarf}
	facts.Enter(order.Typed{Entered: order.Signature{At: hour(0)}, Explanation: &order.TypedExplanation{Explanation: explained}})
	same := order.Answer{Pairing: order.Pairing{Reporter: order.ByShop, Row: order.RefundedTotal, Stood: 3000, Refund: "act"}, Same: true}
	facts.Enter(order.Typed{Entered: order.Signature{At: hour(2)}, Answer: &same})
	paid := ours("act", 1000, nil)
	paid.Via, paid.Route, paid.Began, paid.At = "bank", order.RouteProvider, hour(1), hour(3)
	wantRefunded(t, order.Merge(fromFile(row(order.RefundedTotal, "p", 3000)), facts, []order.Paid{paid}), 3000, 0)
}

func TestARowThatOursTookIsAskedAboutIfOursMayBeInAnother(t *testing.T) {
	facts := order.Facts{
		Provided: provides(with(row("re_1", "p", 2000), "act", order.Purpose{}), row("re_2", "p", 2000)),
		Early:    map[order.RefundID]order.ReportedAmounts{"act": {"x": 2000}},
	}
	another := order.Answer{Pairing: order.Pairing{Reporter: order.ByShop, Row: "x", Stood: 2000, Refund: "re_2"}}
	facts.Enter(order.Typed{Entered: order.Signature{At: quotetest.Asked}, Answer: &another})
	snapshot := fromStore(with(row("x", "p", 2000), "", lamp), with(row("y", "p", 2000), "", lamp))
	asked := order.Merge(snapshot, facts, []order.Paid{ours("act", 2000, nil)}).Doubts
	if len(asked) != 1 || asked[0].Row != "y" || asked[0].Refund != "re_2" {
		t.Errorf("the doubts are %+v", asked)
	}
}
