package order

import (
	"slices"
	"strings"

	"github.com/refundry/refundry/domain/money"
)

// ReportedAmounts is the amount that each of an order's reported refunds had at some moment.
// A row that is a running total can grow later.
type ReportedAmounts map[RefundID]money.Amount

// Reported is the amount of each of a snapshot's refunds that has not failed.
func (o Order) Reported() ReportedAmounts {
	if len(o.Refunds) == 0 {
		return nil
	}
	standing := make(ReportedAmounts, len(o.Refunds))
	for _, r := range filter(o.Refunds, counts) {
		standing[r.ID] = r.Amount
	}
	return standing
}

// atProvider is the prefix of a provider's ids in ReportedAmounts. The order's source may use the same ids,
// and may drop them later while the provider keeps them.
const atProvider = "provider "

// amountOf is the amount that a row had, at the source or at the provider.
func (s ReportedAmounts) amountOf(id RefundID) money.Amount { return max(s[id], s[atProvider+id]) }

// Reported is the amount of each refund that the source or a provider reports.
func (f Facts) Reported(o Order) ReportedAmounts {
	o.Refunds = slices.Clone(o.Refunds)
	for _, r := range f.providedRefunds(o) {
		r.ID = atProvider + r.ID
		o.Refunds = append(o.Refunds, r)
	}
	return o.Reported()
}

// PaymentAmounts is the amount of each of a snapshot's payments.
func (o Order) PaymentAmounts() map[PaymentID]money.Amount {
	amounts := make(map[PaymentID]money.Amount, len(o.Payments))
	for _, p := range o.Payments {
		amounts[p.ID] = p.Amount
	}
	return amounts
}

// Under gives the same amounts under the ids that a snapshot has now. A new source gives old refunds new ids,
// so an amount whose id is gone is assigned to the oldest rows.
func (s ReportedAmounts) Under(snapshot Order) ReportedAmounts {
	if len(s) == 0 {
		return nil
	}
	var renamed money.Amount
	now := make(ReportedAmounts, len(s))
	for key, amount := range s {
		id := RefundID(strings.TrimPrefix(string(key), atProvider))
		now[id] = max(now[id], amount)
		if id == key && !slices.ContainsFunc(snapshot.Refunds, func(r Refund) bool { return r.ID == id }) {
			renamed += amount
		}
	}
	for _, r := range snapshot.Refunds {
		if part := min(renamed, r.Amount-now[r.ID]); part > 0 && counts(r) {
			now[r.ID] += part
			renamed -= part
		}
	}
	return now
}
