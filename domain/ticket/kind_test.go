package ticket_test

import (
	"slices"
	"testing"
	"time"

	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

const voucher = "voucher"

// withVouchers adds a second remedy for one test. It borrows the void's capability and notice.
func withVouchers(t *testing.T) {
	kinds, refunding := ticket.Kinds, ticket.Refunding
	t.Cleanup(func() { ticket.Kinds, ticket.Refunding = kinds, refunding })
	ticket.Kinds = append(slices.Clone(kinds), ticket.KindSpec{
		Kind: voucher, Approver: gate.Finance, Remedy: true, Pays: gate.VoidPayment,
		UsesUnits: true, Tells: notice.Voided, Closes: ticket.Refunded,
	})
	ticket.Refunding = append(slices.Clone(refunding), gate.VoidPayment)
}

// after applies events to the first ticket, and ends the test if one is refused.
func (w *world) after(events ...happening) *ticket.Record {
	w.Helper()
	for _, happens := range events {
		if event, err := w.try(0, happens); err != nil {
			w.Fatalf("%T: %v", event, err)
		}
	}
	return w.tickets[0]
}

func proposes(request quote.Request) happening {
	return func(w *world, _ *ticket.Record) ticket.Event {
		merged := w.order.Merged()
		edit := ticket.Edit{Order: merged.ID, Request: request, By: sam.ID}
		return ticket.ProposalMade{Edit: edit, Order: merged, Policy: w.policy}
	}
}

func TestAnEditKeepsTheRemedyUnlessItNamesAnother(t *testing.T) {
	withVouchers(t)
	w := newWorld(t, delivered, quote.Request{Reason: policy.Damaged, Remedy: voucher})
	w.after(ran)
	for _, c := range []struct {
		named quote.Remedy
		want  ticket.Kind
	}{{"", voucher}, {"refund", ticket.Refund}, {"", ticket.Refund}} {
		r := w.after(proposes(quote.Request{Reason: policy.Damaged, Lines: lamp, Remedy: c.named}))
		if r.Status.Queued() {
			r = w.after(ran)
		}
		if got := r.MoneyAction().Kind; got != c.want {
			t.Errorf("an edit that names %q gives a %s, want a %s", c.named, got, c.want)
		}
	}
}

func TestADoubleChargeIsRefundedWhateverRemedyIsAskedFor(t *testing.T) {
	withVouchers(t)
	twice := lines + `, "payments": [{"id": "a", "status": "captured", "amount": "100.00"},
		{"id": "b", "status": "captured", "amount": "100.00"}]`
	w := newWorld(t, twice, quote.Request{Reason: policy.DuplicateCharge, Remedy: voucher})
	w.policy.Clauses[2].When.Reason = []policy.Reason{policy.DuplicateCharge}
	if got := w.after(ran).MoneyAction().Kind; got != ticket.Refund {
		t.Errorf("got a %s", got)
	}
}

func TestAnotherRemedyIsNotTakenForMoneyAfterItIsGiven(t *testing.T) {
	withVouchers(t)
	for remedy, want := range map[quote.Remedy]struct {
		missing int
		tells   notice.Kind
	}{"": {missing: 1}, voucher: {tells: notice.Voided}} {
		scarf := order.Units{"2": 1}
		w := newWorld(t, delivered, quote.Request{Reason: policy.Damaged, Lines: scarf, Remedy: remedy})
		w.after(ran, approved, stepsDue, claimed, paidBy(""))
		w.order.ImportedAt = w.now.Add(time.Hour)
		if got := w.order.Differences(); len(got) != want.missing {
			t.Errorf("%q: an export that lacks it gives the differences %+v", remedy, got)
		}
		if got := w.order.History(calendar.Zone{}); len(got) != 1 || got[0].Tells != want.tells {
			t.Errorf("%q: a status notice would report %+v", remedy, got)
		}
	}
}
