package refund_test

import (
	"testing"
	"time"

	"github.com/refundry/refundry/domain/refund"
)

var (
	lamp  = refund.Purpose{Lines: refund.Units{"1": 1}}
	scarf = refund.Purpose{Lines: refund.Units{"2": 1}}
)

func row(id refund.RefundID, to refund.PaymentID, amount refund.Amount) refund.Refund {
	return refund.Refund{ID: id, Payment: to, Status: refund.Succeeded, Amount: amount}
}

func with(r refund.Refund, action string, purpose refund.Purpose) refund.Refund {
	r.Action, r.PurposeOf = action, purpose
	return r
}

// ours is a refund for the lamp to "p", an order's one payment of 120.00.
func ours(action string, amount refund.Amount, before refund.Standing) refund.Paid {
	paid := refund.Paid{Refund: with(row(refund.RefundID(action), "p", amount), action, lamp), Route: refund.RouteShop, Before: before, Of: 12000}
	paid.Own = &refund.Own{}
	return paid
}

func captured(id refund.PaymentID, method string, amount refund.Amount) refund.Payment {
	return refund.Payment{ID: id, Method: method, Status: refund.Captured, Amount: amount}
}

func fromFile(rows ...refund.Refund) refund.Order {
	lines := []refund.Line{{ID: "1", Title: "Lamp", Quantity: 9}, {ID: "2", Title: "Scarf", Quantity: 9}}
	return refund.Order{Lines: lines, Payments: []refund.Payment{captured("p", "card", 12000)}, Refunds: rows}
}

func fromStore(rows ...refund.Refund) refund.Order {
	o := fromFile(rows...)
	o.Source.Via = "store"
	return o
}

func provides(rows ...refund.Refund) map[refund.PaymentID]refund.Provided {
	return map[refund.PaymentID]refund.Provided{"p": {Refunds: rows}}
}

func wantRefunded(t *testing.T, o refund.Order, refunded, unexplained refund.Amount) {
	t.Helper()
	b, open := o.Balance(), refund.Amount(0)
	for _, r := range b.Unexplained {
		open += r.Amount
	}
	if b.Refunded != refunded || open != unexplained {
		t.Errorf("%d is refunded and %d unexplained, want %d and %d: %+v", b.Refunded, open, refunded, unexplained, o.Refunds)
	}
}

// confirmed merges once a person has said of each doubt that it is the same refund. There must be that many.
func confirmed(t *testing.T, doubts int, snapshot refund.Order, facts refund.Facts, own []refund.Paid) refund.Order {
	t.Helper()
	for range doubts {
		o := refund.Merge(snapshot, facts, own)
		if len(o.Doubts) == 0 {
			t.Fatalf("nobody is asked: %+v", o.Refunds)
		}
		facts.Enter(refund.Typed{Answer: &refund.Answer{Pairing: o.Doubts[0].Pairing, Same: true}})
	}
	o := refund.Merge(snapshot, facts, own)
	if len(o.Doubts) > 0 {
		t.Errorf("these are still asked: %+v", o.Doubts)
	}
	return o
}

func TestARouteDecidesWhetherTheShopsTotalIsOurs(t *testing.T) {
	for route, c := range map[refund.Route]struct {
		refunded refund.Amount
		doubts   int
	}{
		refund.RouteShop: {2000, 0}, refund.RouteOutside: {4000, 0},
		refund.RouteProvider: {4000, 1}, refund.RouteUnknown: {4000, 1}, refund.RouteUnrecorded: {4000, 1},
	} {
		paid := ours("a", 2000, nil)
		paid.Route = route
		o := refund.Merge(fromFile(row(refund.RefundedTotal, "p", 2000)), refund.Facts{}, []refund.Paid{paid})
		if got := o.Balance().Refunded; got != c.refunded || len(o.Doubts) != c.doubts {
			t.Errorf("%q: %d is refunded, with the doubts %+v", route, got, o.Doubts)
		}

		paid.Reference = "x"
		o = refund.Merge(fromFile(row("x", "p", 2000)), refund.Facts{}, []refund.Paid{paid})
		if got := o.Balance().Refunded; got != 2000 || len(o.Doubts) > 0 {
			t.Errorf("%q, under its reference: %d is refunded, with the doubts %+v", route, got, o.Doubts)
		}
	}
}

func TestAnExportDatedBeforeOurPaymentDoesNotPassForIt(t *testing.T) {
	paid, export := ours("a", 2000, nil), fromFile(row(refund.RefundedTotal, "p", 2000))
	paid.Began = asked
	export.UpdatedAt = asked.Add(-time.Hour)
	wantRefunded(t, confirmed(t, 1, export, refund.Facts{}, []refund.Paid{paid}), 2000, 0)
	export.UpdatedAt = asked.Add(time.Hour)
	wantRefunded(t, confirmed(t, 0, export, refund.Facts{}, []refund.Paid{paid}), 2000, 0)
}

func TestNobodyIsAskedOnceAProviderHasPaidEverythingBack(t *testing.T) {
	paid := ours("a", 12000, nil)
	paid.Route = refund.RouteProvider
	export := fromFile(row(refund.RefundedTotal, "p", 12000))
	wantRefunded(t, confirmed(t, 0, export, refund.Facts{}, []refund.Paid{paid}), 12000, 0)
}

func TestARefundOfALineThatIsGoneOrHasShrunkMustBeExplained(t *testing.T) {
	own := []refund.Paid{ours("a", 2000, nil), ours("b", 2000, nil)}
	gone, split := fromFile(with(row("x", "p", 500), "", lamp)), fromFile()
	gone.Lines = gone.Lines[1:]
	split.Lines[0].Quantity = 1
	wantRefunded(t, refund.Merge(gone, refund.Facts{}, own), 4500, 4500)
	wantRefunded(t, refund.Merge(split, refund.Facts{}, own), 4000, 4000)
}

func TestTwoOfOursEachFindTheirOwnRow(t *testing.T) {
	own := []refund.Paid{ours("a", 3000, nil), ours("b", 4500, nil)}
	wantRefunded(t, refund.Merge(fromFile(row("y", "p", 4500), row("x", "p", 3000)), refund.Facts{}, own), 7500, 0)

	own = []refund.Paid{ours("a", 3000, nil), ours("b", 3000, refund.Standing{"x": 3000})}
	wantRefunded(t, refund.Merge(fromFile(row("y", "p", 3000), row("x", "p", 3000)), refund.Facts{}, own), 6000, 0)
}

func TestARefundEnteredAfterOursSharesATotalWithIt(t *testing.T) {
	entered := refund.Paid{Refund: with(row("entered", "p", 2000), "", scarf), Route: refund.RouteShop, Before: refund.Standing{"total": 3000}, Of: 12000}
	facts := refund.Facts{Refunds: []refund.Paid{entered}}
	wantRefunded(t, refund.Merge(fromFile(row("total", "p", 5000)), facts, []refund.Paid{ours("a", 3000, nil)}), 5000, 0)
}

func TestOursIsNoPartOfALargerRefundAtAStoreOrAProvider(t *testing.T) {
	own := []refund.Paid{ours("a", 3000, nil)}
	wantRefunded(t, refund.Merge(fromStore(row("x", "p", 4500)), refund.Facts{}, own), 7500, 4500)
	wantRefunded(t, refund.Merge(fromFile(), refund.Facts{Provided: provides(row("x", "p", 4500))}, own), 7500, 4500)
}

func TestARowThatNamesOursHidesNoMoreThanOurAmount(t *testing.T) {
	own, tagged := []refund.Paid{ours("a", 3000, nil)}, func(id refund.RefundID, amount refund.Amount) refund.Refund {
		return with(row(id, "p", amount), "a", refund.Purpose{})
	}
	wantRefunded(t, refund.Merge(fromStore(tagged("x", 5000)), refund.Facts{}, own), 5000, 2000)
	wantRefunded(t, refund.Merge(fromStore(tagged("x", 3000), tagged("y", 3000)), refund.Facts{}, own), 6000, 0)
}

func TestOursCountsOnceUnderItsReferenceEvenIfShortOrOnAnotherPayment(t *testing.T) {
	paid := ours("a", 3000, nil)
	paid.Reference = "x"
	wantRefunded(t, refund.Merge(fromFile(row("x", "p", 2500)), refund.Facts{}, []refund.Paid{paid}), 3000, 0)
	wantRefunded(t, refund.Merge(fromFile(row("x", "other", 3000)), refund.Facts{}, []refund.Paid{paid}), 3000, 0)
}

func TestOursPrefersTheRowThatNamesItsGoods(t *testing.T) {
	o := fromFile(row("x", "p", 3000), with(row("y", "p", 3000), "", lamp))
	wantRefunded(t, refund.Merge(o, refund.Facts{}, []refund.Paid{ours("a", 3000, nil)}), 6000, 3000)
}

func TestTheTendersOfOursAreFoundInOneRefund(t *testing.T) {
	o := fromFile(with(row("x", "p", 3000), "one", lamp), with(row("y", "gift", 1000), "another", lamp),
		with(row("a", "p", 3000), "both", lamp), with(row("b", "gift", 1000), "both", lamp))
	o.Payments = append(o.Payments, captured("gift", refund.GiftCard, 2000))
	own := []refund.Paid{ours("act", 3000, nil), ours("act", 1000, nil)}
	own[1].ID, own[1].Payment, own[1].Of = "second", "gift", 2000
	if units := refund.Merge(o, refund.Facts{}, own).Balance().Units; units["1"] != 3 {
		t.Errorf("%v count as refunded, want three lamps", units)
	}
}

func TestARefundThatWasExplainedAsOtherGoodsIsNotOurs(t *testing.T) {
	facts := refund.Facts{Explanations: []refund.Explanation{{Refund: "x", Amount: 3000, Purpose: scarf}}}
	wantRefunded(t, refund.Merge(fromFile(row("x", "p", 3000)), facts, []refund.Paid{ours("a", 3000, nil)}), 6000, 0)
}

func TestARefundThatIsExplainedTwiceHidesNoOther(t *testing.T) {
	facts := refund.Facts{
		Provided:     provides(row("re_1", "p", 3000), row("re_2", "p", 3000)),
		Explanations: []refund.Explanation{{Refund: "re_1", Amount: 3000, Purpose: lamp}},
	}
	wantRefunded(t, confirmed(t, 1, fromFile(with(row("x", "p", 3000), "", lamp)), facts, nil), 6000, 3000)
}

func TestAnEarlierRefundThatAStoreRenamesIsStillNotOurs(t *testing.T) {
	own := []refund.Paid{ours("a", 3000, refund.Standing{"total": 3000})}
	wantRefunded(t, refund.Merge(fromStore(row("x", "p", 3000)), refund.Facts{}, own), 6000, 3000)
}

func TestOursFollowsAPaymentThatIsRenamedOrDivided(t *testing.T) {
	own := []refund.Paid{ours("a", 4000, nil)}
	renamed := fromStore(row("x", "card", 4000))
	renamed.Payments[0].ID = "card"
	wantRefunded(t, refund.Merge(renamed, refund.Facts{}, own), 4000, 0)

	divided := fromStore(with(row("x", "p", 3000), "theirs", lamp), with(row("y", "card", 1000), "theirs", lamp))
	divided.Payments = []refund.Payment{captured("p", refund.GiftCard, 3000), captured("card", "card", 9000)}
	wantRefunded(t, refund.Merge(divided, refund.Facts{}, own), 4000, 0)
}

func TestAGuessedTenderMovesToItsRowInALargerRefund(t *testing.T) {
	o := fromStore(with(row("x", "gift", 1000), "theirs", refund.Purpose{}), with(row("y", "p", 2000), "theirs", refund.Purpose{}))
	o.Payments = append(o.Payments, captured("gift", refund.GiftCard, 3000))
	facts := refund.Facts{Refunds: []refund.Paid{{Route: refund.RouteShop, Reference: "listed", Refund: row("entered", "gift", 2000)}}}
	merged := refund.Merge(o, facts, nil)
	if wantRefunded(t, merged, 3000, 3000); merged.Refunds[1].Payment != "p" {
		t.Errorf("got %+v", merged.Refunds)
	}
}

func TestOursThatIsReportedAsFailedTakesNoOtherRow(t *testing.T) {
	failed := with(row("x", "p", 3000), "a", refund.Purpose{})
	failed.Status = refund.Failed
	wantRefunded(t, refund.Merge(fromStore(failed, row("y", "p", 3000)), refund.Facts{}, []refund.Paid{ours("a", 3000, nil)}), 6000, 3000)
}

func TestATotalAndAListOfTheSameRefundsCountOnceInEitherOrder(t *testing.T) {
	total, list := fromFile(row(refund.RefundedTotal, "p", 5000)), fromFile(row("x", "p", 3000), row("y", "p", 1000))
	wantRefunded(t, refund.Advance(total, list), 5000, 5000)
	wantRefunded(t, refund.Advance(list, total), 5000, 5000)
}

func TestTwoExportsOfOneRefundAgreeInEitherOrder(t *testing.T) {
	grown, failed := row("x", "p", 5000), row("x", "p", 4500)
	grown.Status, failed.Status = refund.Pending, refund.Failed
	for _, other := range []refund.Refund{grown, failed} {
		a, b, want := fromFile(row("x", "p", 3000)), fromFile(other), max(3000, fromFile(other).Balance().Refunded)
		wantRefunded(t, refund.Advance(a, b), want, want)
		wantRefunded(t, refund.Advance(b, a), want, want)
	}
}

func TestTendersThatOneExportShowsAsOneAreNoDoubleCharge(t *testing.T) {
	joined, apart := fromFile(), fromFile(row("x", "card", 1000))
	apart.Payments = []refund.Payment{captured("p", refund.GiftCard, 3000), captured("card", "card", 9000)}
	for _, o := range []refund.Order{refund.Advance(joined, apart), refund.Advance(apart, joined)} {
		if _, paid := o.Payment(o.Refunds[0].Payment); !paid || o.Balance().Captured != 12000 {
			t.Errorf("the payments are %+v, and the refunds %+v", o.Payments, o.Refunds)
		}
	}
}

func TestARefundThatWasExplainedAtItsProviderStaysSoWhenTheShopReportsIt(t *testing.T) {
	for _, purpose := range []refund.Purpose{lamp, {Goodwill: true}, {Shipping: 3000}, {Against: "T-1"}} {
		facts := refund.Facts{Provided: provides(row("re_1", "p", 3000)), Explanations: []refund.Explanation{{Refund: "re_1", Amount: 3000, Purpose: purpose}}}
		approved, now := refund.Merge(fromFile(), facts, nil), confirmed(t, 1, fromFile(row(refund.RefundedTotal, "p", 3000)), facts, nil)
		if changes := now.Since(approved.Statement()).Lines(); len(changes) > 0 {
			t.Errorf("an approval would be void: %q", changes)
		}
	}
}

func TestMoneyThatLeftUnderAFailedRefundOfOursPassesForNoOther(t *testing.T) {
	failed := ours("a", 3000, nil)
	failed.Status, failed.Reference = refund.Failed, "re_1"
	for _, left := range []refund.Refund{row("re_1", "p", 3000), with(row("x", "p", 3000), "a", refund.Purpose{})} {
		for _, amount := range []refund.Amount{3000, 2000} {
			merged := refund.Merge(fromFile(left), refund.Facts{}, []refund.Paid{failed, ours("b", amount, nil)})
			if got := merged.Balance().Refunded; got != 3000+amount {
				t.Errorf("%d is refunded, want %d: %+v", got, 3000+amount, left)
			}
		}
	}
}

func listed(reference refund.RefundID, amount refund.Amount) refund.Paid {
	return refund.Paid{Route: refund.RouteShop, Reference: reference, Refund: row("listed_"+reference, "p", amount)}
}

func TestAListedRefundCountsOnceIfItsProviderNamesItAndTheShopGivesItsGoods(t *testing.T) {
	facts := refund.Facts{Refunds: []refund.Paid{listed("re_1", 3000)}, Provided: provides(row("re_1", "p", 3000))}
	wantRefunded(t, refund.Merge(fromFile(with(row("x", "p", 3000), "", lamp)), facts, nil), 3000, 0)
}

func TestAListedRefundKeepsTheRowThatNamesIt(t *testing.T) {
	o := fromFile(row("x", "gift", 3000))
	o.Payments = append(o.Payments, captured("gift", refund.GiftCard, 3000))
	facts := refund.Facts{Refunds: []refund.Paid{listed("re_1", 3000)}, Provided: provides(row("re_1", "p", 3000))}
	wantRefunded(t, refund.Merge(o, facts, []refund.Paid{ours("a", 3000, nil)}), 9000, 6000)
}

func TestAListedRefundKeepsItsAmountIfOursMayBeInItsRow(t *testing.T) {
	facts := refund.Facts{Refunds: []refund.Paid{listed("receipt", 2000)}, Provided: provides(with(row("re_2", "p", 1000), "a", refund.Purpose{}), row("re_1", "p", 2000))}
	wantRefunded(t, confirmed(t, 1, fromFile(row("re_1", "p", 2000)), facts, []refund.Paid{ours("a", 1000, nil)}), 3000, 2000)
}

func TestTwoListedRefundsAreNotOneThatIsReportedTwice(t *testing.T) {
	facts := refund.Facts{Refunds: []refund.Paid{listed("one", 3000), listed("other", 3000)}, Provided: provides(row("re_1", "p", 3000))}
	wantRefunded(t, confirmed(t, 1, fromFile(with(row("re_1", "p", 3000), "theirs", lamp)), facts, nil), 6000, 3000)
}
