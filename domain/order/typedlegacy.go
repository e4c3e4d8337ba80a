package order

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"github.com/refundry/refundry/domain/sha"
)

// typedReturnID is the form of the id that the desk gives to a return which a person records.
var typedReturnID = regexp.MustCompile(`^ret_[0-9a-f]{11}[a-z2-7]{13}$`)

// withoutAuthor finds the typed facts that were stored before authors were kept. They are in the lists of Facts,
// mixed with entries that nobody may withdraw: carriers' news, and our refunds that finance listed after a restore.
func (f Facts) withoutAuthor() []Typed {
	var all []Typed
	for _, s := range f.Shipments {
		if !slices.Contains(f.Tracked, s.ID) && s.Carrier == "" && s.Tracking == "" && s.Status != Shipped {
			all = append(all, Typed{Parcel: &TypedParcel{Shipment: s}})
		}
	}
	for _, r := range f.Returns {
		if typedReturnID.MatchString(string(r.ID)) {
			all = append(all, Typed{Returns: []Return{r}})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(f.Payments)) {
		all = append(all, Typed{Payment: &TypedPayment{ID: id, Change: f.Payments[id]}})
	}
	for _, e := range f.Explanations {
		all = append(all, Typed{Explanation: &TypedExplanation{Explanation: e}})
	}
	for _, paid := range f.Refunds {
		if paid.Reference == "" {
			all = append(all, Typed{Refund: &paid})
		}
	}
	for i, fact := range all {
		content, _ := json.Marshal(fact) // it was read from JSON
		all[i].ID = TypedID("fact_" + sha.Of(content)[:24])
	}
	return all
}

// dropWithoutAuthor removes a fact that withoutAuthor found from its list.
func (f *Facts) dropWithoutAuthor(t Typed) {
	switch {
	case t.Parcel != nil:
		f.Shipments = withoutFirst(f.Shipments, t.Parcel.Shipment)
	case t.Returns != nil:
		f.Returns = withoutFirst(f.Returns, t.Returns[0])
	case t.Payment != nil:
		f.Payments = maps.Clone(f.Payments)
		delete(f.Payments, t.Payment.ID)
	case t.Explanation != nil:
		f.Explanations = withoutFirst(f.Explanations, t.Explanation.Explanation)
	case t.Refund != nil:
		f.Refunds = withoutFirst(f.Refunds, *t.Refund)
	}
}

func withoutFirst[T any](items []T, item T) []T {
	i := slices.IndexFunc(items, func(other T) bool { return sha.Same(other, item) })
	return slices.Concat(items[:i], items[i+1:])
}
