package order

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/money"
)

// Standing is what each of an order's reported refunds stood at, at some moment.
type Standing map[RefundID]money.Amount

// Reported is what each of a snapshot's refunds stands at.
func (o Order) Reported() Standing {
	if len(o.Refunds) == 0 {
		return nil
	}
	standing := make(Standing, len(o.Refunds))
	for _, r := range those(o.Refunds, counts) {
		standing[r.ID] = r.Amount
	}
	return standing
}

// atProvider marks a provider's ids in a Standing.
// A source may use the same ones, and lose them while the provider keeps its own.
const atProvider = "provider "

// of is what a row stood at, at the source or at its provider.
func (s Standing) amountOf(id RefundID) money.Amount { return max(s[id], s[atProvider+id]) }

// Reported is what each of Reports stands at.
func (f Facts) Reported(o Order) Standing {
	o.Refunds = slices.Clone(o.Refunds)
	for _, r := range f.providedRefunds(o) {
		r.ID = atProvider + r.ID
		o.Refunds = append(o.Refunds, r)
	}
	return o.Reported()
}

// PaymentAmounts is what each of a snapshot's payments stands at.
func (o Order) PaymentAmounts() map[PaymentID]money.Amount {
	amounts := make(map[PaymentID]money.Amount, len(o.Payments))
	for _, p := range o.Payments {
		amounts[p.ID] = p.Amount
	}
	return amounts
}

// Under is the same standing under the ids that a snapshot has now. A new source gives the same
// money ids of its own, so what has lost its id is taken to be in the oldest rows.
func (s Standing) Under(snapshot Order) Standing {
	if len(s) == 0 {
		return nil
	}
	var renamed money.Amount
	now := make(Standing, len(s))
	for key, amount := range s {
		id := RefundID(strings.TrimPrefix(string(key), atProvider))
		now[id] = max(now[id], amount)
		if id == key && !slices.ContainsFunc(snapshot.Refunds, func(r Refund) bool { return r.ID == id }) {
			renamed += amount
		}
	}
	for _, r := range snapshot.Refunds {
		if part := min(renamed, r.Amount-now[r.ID]); part > 0 && counts(r) {
			now[r.ID], renamed = now[r.ID]+part, renamed-part
		}
	}
	return now
}
