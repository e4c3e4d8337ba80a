package ticket

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
)

// NoteEarly remembers what the shop reports when a person records a payment. A refund that appeared between the
// request and that moment may be this payment or another, so a person will be asked.
func (o *Order) NoteEarly(action *Action, step int) {
	reported := o.Snapshot.Reported()
	if len(reported) == 0 || maps.Equal(reported, action.Reported) {
		return
	}
	early := map[order.RefundID]order.ReportedAmounts{}
	maps.Copy(early, o.Facts.Early)
	early[order.RefundID(action.Steps[step].Key)] = reported
	o.Facts.Early = early
	o.Amended = true
}

// Pairings lists each known refund that a reported one could be, whether or not its route raises that doubt.
func (o *Order) Pairings() []order.Doubt { return order.OpenPairings(o.Snapshot, o.Facts, o.paid()) }

// Known describes one of the refunds that an answer may be about.
func (o *Order) Known(id order.RefundID) order.Doubt {
	for _, s := range order.RefundMatches(o.Snapshot, o.Facts, o.paid()) {
		if s.ID == id {
			return s.InDoubt()
		}
	}
	provided := slices.ContainsFunc(o.Reports(), func(r order.Refund) bool { return r.ID == id })
	return order.Doubt{Pairing: order.Pairing{Refund: id}, Provided: provided}
}

// Answer stores a person's word on whose a reported refund is, and returns what the audit record says of that.
func (o *Order) Answer(by shop.UserID, now time.Time, answer order.Answer) (before, after string, err error) {
	open := o.Merged().Doubts
	if answer.Same {
		open = append(open, o.Pairings()...)
	}
	i := slices.IndexFunc(open, func(d order.Doubt) bool { return d.Pairing == answer.Pairing })
	money := o.Snapshot.Currency.Format
	switch {
	case i < 0:
		return "", "", fault.Conflict.Errorf("That question is answered already, or the order has changed since.")
	case answer.Part < 0 || answer.Part > answer.Stood:
		return "", "", fault.Invalid.Errorf("The part must be at most %s.", money(answer.Stood))
	case len(o.Facts.Typed) >= maxTyped:
		return "", "", errTooManyTyped
	}
	o.Enter(by, now, order.Typed{Answer: &answer})
	subject := fmt.Sprintf("Order %s, refund %s of %s at the %s",
		o.Snapshot.ID, answer.Row, money(answer.Stood), answer.Reporter)
	verdict := "does not hold"
	if answer.Same {
		verdict = "holds " + money(cmp.Or(answer.Part, open[i].Amount)) + " of"
	}
	return fmt.Sprintf("%s: may hold refund %s", subject, answer.Refund),
		fmt.Sprintf("%s: %s refund %s", subject, verdict, answer.Refund), nil
}

// LowerTotal takes a person's word that the shop shows less as refunded than it should, because a refund has failed.
func (o *Order) LowerTotal(by shop.UserID, total money.Amount) error {
	expected := o.Settled()
	lowered := o.Snapshot.WithTotal(total)
	switch {
	case o.Snapshot.Source.Via != "":
		return fault.Conflict.Errorf("The store keeps this order current, so it reports a failed refund itself.")
	case total < 0 || total >= expected:
		return fault.Invalid.Errorf("That is not less than the %s that the shop should show.",
			o.Snapshot.Currency.Format(expected))
	case len(o.Snapshot.Refunds) == 0 || lowered.Same(o.Snapshot):
		return fault.Conflict.Errorf("The shop has reported no more than that. " +
			"What it lacks is a refund that is recorded as paid there.")
	}
	o.Snapshot = lowered
	o.typedBy(by)
	return nil
}
