package ticket

import (
	"fmt"
	"slices"
	"time"

	"github.com/refundry/refundry/runtime/refund"
)

// Mismatch is a way in which the provider's record and ours disagree.
type Mismatch string

// The mismatches.
const (
	NotAtProvider Mismatch = "missing"
	OtherAmount   Mismatch = "amount"
	MadeElsewhere Mismatch = "elsewhere"
	Overpaid      Mismatch = "overpaid"
)

// Mismatches lists them.
var Mismatches = []Mismatch{NotAtProvider, OtherAmount, MadeElsewhere, Overpaid}

// exportAge is how long before its import an order may have left the shop.
const exportAge = 10 * time.Minute

// firstImports is how long a shop may take to bring the orders that it had.
const firstImports = 24 * time.Hour

// FirstFacts is what is known of an order that is new to a shop whose first order was imported at began.
// A report does not date its refunds, so they are inherited only if the whole report is from about then, or earlier.
func FirstFacts(order refund.Order, began, now time.Time) (facts refund.Facts) {
	untouched := !order.UpdatedAt.IsZero() && order.UpdatedAt.Before(began)
	if untouched || order.PlacedAt.Before(began) && now.Sub(began) < firstImports {
		facts.Inherited = order.Reported()
	}
	return facts
}

// Difference is one refund on which the provider's record and ours disagree.
type Difference struct {
	Kind    Mismatch
	Payment refund.PaymentID
	// Ours and Theirs are the refund as each side has it. One of them may be zero.
	Ours, Theirs refund.Refund
}

// Key changes with either amount, so that accepting a difference does not hide a later one.
func (d Difference) Key() string {
	return string(refund.HashOf(fmt.Appendf(nil, "%q %q %d %q %d", d.Payment, d.Ours.ID, d.Ours.Amount, d.Theirs.ID, d.Theirs.Amount)))
}

// Differences compares our confirmed refunds with the provider's record. A refund made elsewhere
// is no longer one once a person has recorded it, or said what it was for.
func (o *Order) Differences() (all []Difference) {
	for _, ours := range refund.Sightings(o.Snapshot, o.Facts, o.paid()) {
		switch theirs, asOf := o.word(ours); {
		case ours.Own == nil || ours.Status != refund.Succeeded:
		case ours.NamedBy(theirs) && theirs.Amount != ours.Amount:
			all = append(all, Difference{OtherAmount, ours.Payment, ours.Refund, theirs})
		case theirs.Amount == 0 && asOf.After(last(o.Actions, func(a *Action) bool { return string(a.ID) == ours.Action }).ConfirmedAt()):
			all = append(all, Difference{Kind: NotAtProvider, Payment: ours.Payment, Ours: ours.Refund})
		}
	}
	for _, r := range o.unaccounted(o.withoutInherited(o.Merged().Refunds)) {
		if !slices.ContainsFunc(all, func(d Difference) bool { return d.Kind == OtherAmount && d.Theirs.ID == r.ID }) {
			all = append(all, Difference{Kind: MadeElsewhere, Payment: r.Payment, Theirs: r})
		}
	}
	return append(all, o.overpaid()...)
}

// word is the row in which a refund's provider last reported it, or zero, and as of when.
func (o *Order) word(ours refund.Sighting) (refund.Refund, time.Time) {
	payment, _ := o.Snapshot.Payment(ours.Payment)
	if read := o.Facts.ProvidedFor(payment).ReadAt; !read.IsZero() || ours.Provider.Amount > 0 {
		return ours.Provider, read
	}
	return ours.Source, o.ImportedAt.Add(-exportAge)
}

func (o *Order) withoutInherited(refunds []refund.Refund) []refund.Refund {
	inherited := o.Facts.Inherited.Under(o.Snapshot)
	for i, r := range refunds {
		if old := min(inherited[r.ID], r.Amount); old > 0 {
			inherited[r.ID], refunds[i].Amount = inherited[r.ID]-old, r.Amount-old
		}
	}
	return refunds
}

// unaccounted keeps the refunds that nobody here has paid, recorded or explained.
func (o *Order) unaccounted(refunds []refund.Refund) []refund.Refund {
	known := refund.Sightings(o.Snapshot, o.Facts, o.paid())
	return slices.DeleteFunc(refunds, func(r refund.Refund) bool {
		return r.Status == refund.Failed || r.Amount == 0 || slices.ContainsFunc(known, func(s refund.Sighting) bool { return s.ID == r.ID }) ||
			r.Stated() && o.Facts.Explains(r.ID)
	})
}
