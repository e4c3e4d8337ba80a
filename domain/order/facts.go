package order

import (
	"cmp"
	"time"

	"github.com/refundry/refundry/domain/money"
)

// Facts is what people, carriers and providers added to an order, kept apart from its source's snapshot.
type Facts struct {
	// Typed is what people entered, oldest first. Merge lays those that stand over the lists below.
	Typed []Typed `json:"typed,omitempty"`
	// typedParcels, typedReturns and answers are set by withTyped.
	typedParcels []Shipment
	typedReturns []Return
	answers      []Answer
	// Tracked are those of Shipments that a carrier's news is known to have brought.
	Tracked []ShipmentID `json:"tracked,omitempty"`

	Shipments    []Shipment    `json:"shipments,omitempty"`
	Returns      []Return      `json:"returns,omitempty"`
	Explanations []Explanation `json:"explanations,omitempty"`
	// Payments holds statuses that a person learned before the source did, and the status that each replaces.
	// A dispute stands, whatever the source says, until a person ends it.
	Payments map[PaymentID]Change `json:"payments,omitempty"`
	// Refunds were made elsewhere, and the source has not reported them yet.
	Refunds []Paid `json:"refunds,omitempty"`
	// Provided is what each payment's provider reports, where a connector reads that.
	Provided map[PaymentID]Provided `json:"provided,omitempty"`
	// Early is what the source reported when a person recorded each of our refunds, if that was more than they had
	// seen. Such an export may be older than their payment.
	Early map[RefundID]ReportedAmounts `json:"early,omitempty"`
	// Inherited is the amounts of the source's refunds from before the desk knew the shop's orders.
	Inherited ReportedAmounts `json:"inherited,omitempty"`
	// Restored is the amounts of the reported refunds in a restored backup, once an import has replaced them.
	Restored ReportedAmounts `json:"restored,omitempty"`
}

// Change is a payment's move from one status to another.
type Change struct {
	From PaymentStatus `json:"from"`
	To   PaymentStatus `json:"to"`
}

// Explanation says what an amount of a refund made elsewhere was for.
type Explanation struct {
	Refund  RefundID     `json:"refund"`
	Amount  money.Amount `json:"amount"`
	Purpose Purpose      `json:"purpose"`
	// at is when it was given, if that was kept.
	at time.Time
}

// explain gives purposes to as much of each refund as people have accounted for.
func explain(refunds []Refund, explanations []Explanation) []Refund {
	var out []Refund
	for _, r := range refunds {
		for _, e := range explanations {
			if e.Refund == r.ID && !r.Stated() && r.Amount > 0 {
				part := r
				part.Amount = min(e.Amount, r.Amount)
				part.PurposeOf = e.Purpose
				part.Kind = cmp.Or(r.purposeOfRest().Kind, e.Purpose.Kind)
				out = append(out, part)
				r.Amount -= part.Amount
			}
		}
		if r.Amount > 0 {
			out = append(out, r)
		}
	}
	return out
}
