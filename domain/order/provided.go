package order

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/sha"
)

// Provided is a payment as its provider reports it, where that is not the order's source.
type Provided struct {
	Status PaymentStatus `json:"status"`
	// Refunds are all of the payment's, oldest first. One of ours has its Action.
	Refunds  []Refund     `json:"refunds,omitempty"`
	Multiple money.Amount `json:"multiple,omitempty"`
	// Of is the payment as the order's source had it then.
	Of struct {
		Reference string        `json:"reference"`
		Status    PaymentStatus `json:"status"`
		Amount    money.Amount  `json:"amount"`
	} `json:"of"`
	// ReadAt is when the read that it comes from began.
	ReadAt time.Time `json:"read_at,omitzero"`
}

// Replaces reports whether p is later than old, and says something else.
func (p Provided) Replaces(old Provided) bool {
	later := !p.ReadAt.Before(old.ReadAt)
	p.ReadAt = old.ReadAt
	return later && !sha.Same(p, old)
}

// ProvidedFor is what the provider reports of a payment. It is zero if the payment's reference has changed since.
func (f Facts) ProvidedFor(payment Payment) Provided {
	if provided := f.Provided[payment.ID]; provided.Of.Reference == payment.Reference {
		return provided
	}
	return Provided{}
}

// providedRefunds lists the refunds that providers have reported. They are dropped if an import corrects the payment's
// reference, but not if a store's connector takes the order over: it only gives the same payment a new reference.
func (f Facts) providedRefunds(o Order) (refunds []Refund) {
	for _, id := range slices.Sorted(maps.Keys(f.Provided)) {
		provided := f.Provided[id]
		payment := o.currentPayment(id, provided.Of.Amount)
		if o.Source.Via == "" && payment.Reference != "" && payment.Reference != provided.Of.Reference {
			continue
		}
		for _, r := range provided.Refunds {
			r.Payment = payment.ID
			if !slices.ContainsFunc(refunds, func(seen Refund) bool { return seen.ID == r.ID }) {
				refunds = append(refunds, r)
			}
		}
	}
	return refunds
}

// Reports lists the refunds that a snapshot and its payments' providers report.
func (f Facts) Reports(o Order) []Refund { return slices.Concat(o.Refunds, f.providedRefunds(o)) }

// AsProvided is the order with the payments that their provider knows. Once a store's connector has taken the order
// over, those are the payments that it had before.
func (f Facts) AsProvided(o Order) Order {
	if o.Source.Via == "" {
		return o
	}
	o.Source, o.Payments = Source{}, nil
	for id, p := range f.Provided {
		payment := Payment{ID: id, Status: p.Of.Status, Amount: p.Of.Amount, Reference: p.Of.Reference}
		o.Payments = append(o.Payments, payment)
	}
	return o
}

// applyTo gives the payment the provider's status, unless the source has changed the status since.
// A dispute always wins, whichever of the two reports it.
func (p Provided) applyTo(payment Payment) Payment {
	if p.Status == Disputed || p.Of.Status == payment.Status && payment.Status != Disputed {
		payment.Status = cmp.Or(p.Status, payment.Status)
	}
	payment.Multiple = max(payment.Multiple, p.Multiple)
	return payment
}
