package order_test

import (
	"flag"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote/quotetest"
	"github.com/refundry/refundry/domain/ticket"
)

// fixedSeeds each begin a run of -rapid.checks histories.
var fixedSeeds = []string{"4317", "1058910", "4124530", "2968028487"}

// A seed on the command line takes the place of the fixed ones, as in make soak.
// The test is not parallel, because the seed is a flag that every property shares.
func TestTheMergedOrderKeepsToTheTruthOfASimulatedShop(t *testing.T) {
	seed := flag.Lookup("rapid.seed").Value
	given, seeds := seed.String(), fixedSeeds
	if given != fixedSeeds[0] {
		seeds = []string{given}
	}
	defer func() { _ = seed.Set(given) }()
	for _, each := range seeds {
		if err := seed.Set(each); err != nil {
			t.Fatal(err)
		}
		t.Run("seed "+each, rapid.MakeCheck(simulate))
	}
}

func simulate(t *rapid.T) {
	d := anyTrial(t)
	t.Logf("%+v, captured %v, provider %t, next %+v", d.source, d.captured, d.provider, d.next)
	t.Repeat(map[string]func(*rapid.T){
		"refund": d.Refund, "claim": d.Claim, "pay": d.Pay, "settle": d.Settle, "fail": d.Fail,
		"refund elsewhere": d.RefundElsewhere, "enter": d.Enter, "answer": d.Answer,
		"export": d.Export, "import": d.Import, "sync": d.Sync,
		"read provider": d.ReadProvider, "change source": d.ChangeSource,
		"": func(t *rapid.T) {
			merged := d.Merged()
			d.forgetsNoneOfOurs(t, merged)
			d.countsAllThatItWasTold(t, merged)
		},
	})
	d.Settle(t)
	d.Sync(t)
	d.ReadProvider(t)
	d.countsAllInAnyOrderOfImports(t)
	d.isExactOnceAllIsAnswered(t)
}

func anyTrial(t *rapid.T) *trial {
	captured := pick(t, "captured", []money.Amount{19800}, []money.Amount{13800, 6000})
	d := &trial{world: world{source: anySource(t), captured: captured, now: quotetest.Asked}}
	// The provider's connector takes only a payment that it knows as it is.
	d.provider = !d.source.Store && (!d.source.OneTotal || len(d.captured) == 1) && pick(t, "provider", false, true)
	if next := anySource(t); next != d.source && (!d.provider || next.Store) {
		d.next = &next
	}
	for range rapid.IntRange(0, 2).Draw(t, "earlier refunds") {
		d.RefundElsewhere(t)
	}
	d.Export(t)
	d.Snapshot = d.exports[0].order
	d.take(d.exports[0])
	d.Facts.Provided = map[order.PaymentID]order.Provided{}
	return d
}

func (d *trial) fatal(t *rapid.T, format string, args ...any) {
	t.Helper()
	for _, m := range d.movements {
		t.Logf("truth    %+v, first hand %t", *m, d.firstHand(m))
	}
	for _, r := range d.Reports() {
		t.Logf("reported %+v", r)
	}
	for _, fact := range d.Facts.Typed {
		t.Logf("typed    %+v %+v %+v", fact.Answer, fact.Explanation, fact.Refund)
	}
	merged := d.Merged()
	for _, r := range merged.Refunds {
		t.Logf("merged   %+v", r)
	}
	t.Logf("doubts   %+v", merged.Doubts)
	t.Fatalf(format, args...)
}

func (d *trial) forgetsNoneOfOurs(t *rapid.T, merged order.Order) {
	missing := map[string]money.Amount{}
	for _, a := range d.Actions {
		for _, step := range a.Steps {
			missing[string(a.ID)] += step.Amount
		}
	}
	for _, r := range merged.Refunds {
		if r.Own != nil && (r.Status != order.Failed || r.Own.Owed) {
			missing[r.Action] -= r.Amount
		}
	}
	for action, amount := range missing {
		if amount != 0 {
			d.fatal(t, "%s is out by %d", action, amount)
		}
	}
}

// unitsOf counts the goods that some movements paid for. The tenders of one refund count once.
func unitsOf(movements []*movement) order.Units {
	units, counted := order.Units{}, map[string]bool{}
	for _, m := range movements {
		for line := range m.purpose.Lines {
			if !counted[m.refund] {
				units[line]++
			}
		}
		counted[m.refund] = true
	}
	return units
}

// countsAllThatItWasTold is what keeps anything from being paid twice: all the money that has left and of which
// the desk has had word is counted, and so are its goods, unless a person is asked.
func (d *trial) countsAllThatItWasTold(t *rapid.T, merged order.Order) {
	told, b := d.live(d.told), merged.Balance()
	if b.Refunded < sum(told) {
		d.fatal(t, "%d counts as refunded, but the desk was told of %d", b.Refunded, sum(told))
	}
	pays := len(merged.Doubts) == 0 && len(b.Unexplained) == 0 && b.Refundable() > 0
	if units := unitsOf(told); pays && !b.Units.Covers(units) {
		d.fatal(t, "nobody is asked, and %v counts as refunded of %v", b.Units, units)
	}
}

// countsAllInAnyOrderOfImports imports the files of the last source again, in any order.
func (d *trial) countsAllInAnyOrderOfImports(t *rapid.T) {
	var orders []order.Order
	for _, r := range rapid.Permutation(slices.Concat(d.imported, d.imported)).Draw(t, "imports") {
		if r.source == d.source {
			orders = append(orders, r.order)
		}
	}
	again := *d
	again.Snapshot = order.Latest(orders)[0]
	again.countsAllThatItWasTold(t, again.Merged())
}

func (d *trial) isExactOnceAllIsAnswered(t *rapid.T) {
	for answers := 0; d.answerOne(); answers++ {
		d.countsAllThatItWasTold(t, d.Merged())
		d.Sync(t)
		d.countsAllThatItWasTold(t, d.Merged())
		if answers > len(d.movements)*(len(d.movements)+4) {
			d.fatal(t, "the questions never end")
		}
	}
	told, o := d.live(d.told), d.Merged()
	b := o.Balance()
	switch {
	case b.Captured != 19800:
		d.fatal(t, "%d counts as captured: %+v", b.Captured, o.Payments)
	case b.Refunded != sum(told):
		d.fatal(t, "%d counts as refunded, but it is %d", b.Refunded, sum(told))
	case len(b.Unexplained) > 0:
		d.fatal(t, "no true answer explains %+v", b.Unexplained)
	}
	d.hasEachPaymentRight(t, o)
	d.ImportedAt = d.now.Add(time.Hour)
	for _, difference := range d.Differences() {
		reported := func(m *movement) bool { return d.card.has(m) || !d.provider && m.atShop }
		lacking := difference.Kind == ticket.NotAtProvider && !slices.ContainsFunc(d.named(difference.Ours.ID), reported)
		if difference.Kind != ticket.MadeElsewhere && !lacking {
			d.fatal(t, "all is answered, but there is a difference: %+v", difference)
		}
	}
}

// hasEachPaymentRight compares what each payment has had back. Nobody has said to which payment a refund went
// that was entered without one and is in no report, so it may be on either.
func (d *trial) hasEachPaymentRight(t *rapid.T, o order.Order) {
	out := map[order.PaymentID]money.Amount{}
	var unplaced money.Amount
	for _, m := range d.live(d.told) {
		out[d.source.Payments[m.tender]] += m.amount
		placed := slices.ContainsFunc(d.known, func(k known) bool { return k.movement == m && k.placed })
		if !placed && !d.shop.has(m) && !d.card.has(m) {
			unplaced += m.amount
		}
	}
	for _, r := range o.Refunds {
		if r.Status != order.Failed {
			out[r.Payment] -= r.Amount
		}
	}
	for _, amount := range out {
		if amount > unplaced {
			d.fatal(t, "the payments are out by %v", out)
		}
	}
}
