package ticket

import (
	"maps"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
)

// Missed is a refund that was paid after the backup that was restored.
type Missed struct {
	Order     string
	Currency  money.Currency
	Amount    money.Amount
	Reference order.RefundID
	Route     order.Route
}

// KeepRestored notes the refunds that a restored backup had, before an import replaces them.
// None of them can be a missed refund.
func (o *Order) KeepRestored(restore shop.Restore) {
	if standing := o.Reported(); !o.ImportedAt.After(restore.At) && !maps.Equal(standing, o.Facts.Restored) {
		o.Facts.Restored, o.Amended = standing, true
	}
}

// RecordMissed records a missed refund as one made elsewhere, which stops any ticket from paying it again,
// and reports whether it was news.
func (o *Order) RecordMissed(m Missed, restore shop.Restore, now time.Time) (bool, error) {
	ord, amount := o.Merged(), m.Amount
	known := slices.ContainsFunc(o.Reports(), func(r order.Refund) bool { return r.ID == m.Reference }) ||
		slices.ContainsFunc(o.Facts.Refunds, func(r order.Paid) bool { return r.Reference == m.Reference }) ||
		slices.ContainsFunc(o.Actions, func(a *Action) bool {
			return a.Any(func(_ StepArgs, s Step) bool { return s.Reference == string(m.Reference) })
		})
	if known {
		return false, nil
	}
	if m.Currency != ord.Currency || amount <= 0 || amount > ord.Balance().Captured {
		return false, fault.Invalid.Errorf("%s is not an amount that order %s can have refunded.",
			m.Currency.Format(amount), ord.Label())
	}
	route, err := m.Route.Checked()
	if err != nil {
		return false, err
	}
	// Only an export that was imported since the restore can hold it already.
	before := o.Reported()
	var mayHold []order.Refund
	if o.ImportedAt.After(restore.At) {
		before, mayHold = o.Facts.Restored, o.unaccounted(ord.Balance().Unexplained)
	}
	paid := order.Paid{Route: route, At: now, Reference: m.Reference, Before: before, Refund: order.Refund{
		ID:      NewID[order.RefundID]("ref", now),
		Payment: ord.Place(amount, mayHold),
		Status:  order.Succeeded,
		Amount:  amount,
	}}
	o.Facts.Refunds = append(o.Facts.Refunds, paid)
	o.Amended = true
	return true, nil
}

// mayHaveBeenSent reports whether the action's notice, or a similar one, may be among the records that a restore lost.
// The notice of money that was asked for after the restore cannot be.
func mayHaveBeenSent(r *Record, action *Action) bool {
	restore := r.Tenant.Restored
	if action.Approval.RequestedAt.Before(restore.At) {
		return true
	}
	received := r.Ticket.ReceivedAt
	return !action.Kind.Pays() && !received.Before(restore.From) && received.Before(restore.At)
}

// mayHaveBeenGiven reports whether a step's credit, goods or label may be among the records that a restore lost.
// Finance's list has only refunds, and a shop may keep no key by which to know these again.
func mayHaveBeenGiven(r *Record, step StepArgs) bool {
	unlisted := step.BuysLabel() || step.Means() != "" && !step.SendsMoneyBack()
	return unlisted && r.Ticket.ReceivedAt.Before(r.Tenant.Restored.At)
}
