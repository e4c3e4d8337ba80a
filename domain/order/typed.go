package order

import (
	"maps"
	"slices"
	"time"

	"github.com/samber/lo"
)

// TypedID names a typed fact within its order.
type TypedID string

// Typed is one fact that a person entered about an order. It has exactly one of the fields after Withdrawn.
// It is kept apart from what sources and carriers report, so that withdrawing it leaves their word as it is.
// A new kind needs a field here, a case in withTyped, and its words in the ticket's page.
type Typed struct {
	ID TypedID `json:"id"`
	// Entered is zero for a fact that was stored before authors were kept.
	Entered   Signature `json:"entered,omitzero"`
	Withdrawn Signature `json:"withdrawn,omitzero"`

	Parcel *TypedParcel `json:"parcel,omitempty"`
	// Returns is everything that has come back so far. It takes the place of any earlier such list.
	Returns     []Return          `json:"returns,omitempty"`
	Payment     *TypedPayment     `json:"payment,omitempty"`
	Explanation *TypedExplanation `json:"explanation,omitempty"`
	Refund      *Paid             `json:"refund,omitempty"`
	Answer      *Answer           `json:"answer,omitempty"`
}

// Signature says which user did something, and when.
type Signature struct {
	By string    `json:"by"`
	At time.Time `json:"at"`
}

// TypedParcel says where a parcel is.
type TypedParcel struct {
	Shipment
	// Overrules is the carrier's news that the person contradicted. It is set aside until the carrier says more.
	Overrules ShipmentStatus `json:"overrules,omitempty"`
}

// TypedPayment is a payment's new status.
type TypedPayment struct {
	ID PaymentID `json:"id"`
	Change
}

// TypedExplanation says what a refund made elsewhere was for.
type TypedExplanation struct {
	Explanation
	// TakenFrom is the ticket against whose request the refund was counted until then.
	TakenFrom string `json:"taken_from,omitempty"`
}

// Stands reports whether the fact has not been withdrawn.
func (t Typed) Stands() bool { return t.Withdrawn.By == "" }

// Enter adds a typed fact.
func (f *Facts) Enter(fact Typed) {
	if fact.Parcel != nil {
		news, _ := lo.Find(f.Shipments, func(s Shipment) bool { return s.ID == fact.Parcel.ID })
		fact.Parcel = &TypedParcel{Shipment: fact.Parcel.Shipment, Overrules: news.Status}
	}
	f.Typed = append(slices.Clip(f.Typed), fact)
}

// Withdraw takes a fact out of the order and keeps it in the history. It reports whether such a fact stood.
func (f *Facts) Withdraw(id TypedID, by Signature) bool {
	all := f.AllTyped()
	i := slices.IndexFunc(all, func(t Typed) bool { return t.ID == id && t.Stands() })
	if i < 0 {
		return false
	}
	fact := all[i]
	fact.Withdrawn = by
	f.Typed = slices.Clone(f.Typed)
	if at := i - (len(all) - len(f.Typed)); at >= 0 {
		f.Typed[at] = fact
		return true
	}
	f.dropWithoutAuthor(fact)
	f.Typed = slices.Insert(f.Typed, 0, fact)
	return true
}

// AllTyped lists what people entered, oldest first, with whatever they have withdrawn.
func (f Facts) AllTyped() []Typed { return append(f.withoutAuthor(), f.Typed...) }

// Explains reports whether a person has said what a refund was for.
func (f Facts) Explains(id RefundID) bool {
	return slices.ContainsFunc(f.withTyped().Explanations, func(e Explanation) bool { return e.Refund == id })
}

// withTyped returns the facts with the typed ones that stand among them, in the order in which they were entered.
func (f Facts) withTyped() Facts {
	typed := filter(f.Typed, Typed.Stands)
	f.Typed = nil
	for _, t := range typed {
		switch {
		case t.Parcel != nil:
			f.Shipments = filter(f.Shipments, func(news Shipment) bool {
				return news.ID != t.Parcel.ID || news.Status != t.Parcel.Overrules
			})
			f.typedParcels = filter(f.typedParcels, func(s Shipment) bool { return s.ID != t.Parcel.ID })
			f.typedParcels = append(f.typedParcels, t.Parcel.Shipment)
		case t.Returns != nil:
			f.typedReturns = t.Returns
		case t.Payment != nil:
			changes := map[PaymentID]Change{}
			maps.Copy(changes, f.Payments)
			changes[t.Payment.ID] = t.Payment.Change
			f.Payments = changes
		case t.Explanation != nil:
			f.Explanations = filter(f.Explanations, func(e Explanation) bool { return !t.Explanation.replaces(e) })
			explanation := t.Explanation.Explanation
			explanation.at = t.Entered.At
			f.Explanations = append(f.Explanations, explanation)
		case t.Refund != nil:
			f.Refunds = append(slices.Clip(f.Refunds), *t.Refund)
		case t.Answer != nil:
			answer := *t.Answer
			answer.at = t.Entered.At
			f.answers = append(slices.Clip(f.answers), answer)
		}
	}
	return f
}

func (t TypedExplanation) replaces(e Explanation) bool {
	return e.Refund == t.Refund && t.TakenFrom != "" && e.Purpose.Against == t.TakenFrom
}
