package ledger

import (
	"slices"

	"github.com/refundry/refundry/domain/ticket"
)

// Kind is what a row says of its tender.
type Kind string

// The kinds of a refund's rows. NetPaid totals refunds and reversals together.
const (
	Refund   Kind = "refund"
	Reversal Kind = "reversal"
	Owed     Kind = "owed"
	NetPaid  Kind = "paid"
)

// baseKinds are in the order of their totals.
var baseKinds = []Kind{Refund, Reversal, NetPaid, Owed}

// of names the kind for a remedy. Any remedy but the refund has rows and totals of its own, such as "store_credit"
// and "store_credit_owed", so that nobody adds them to the money that left.
func (k Kind) of(remedy ticket.Kind) Kind {
	switch {
	case remedy == ticket.Refund:
		return k
	case k == Refund:
		return Kind(remedy)
	}
	return Kind(remedy) + "_" + k
}

// Split gives the base kind and the remedy that a kind stands for. Both are empty if the kind is unknown.
func (k Kind) Split() (base Kind, remedy ticket.Kind) {
	for _, spec := range ticket.Kinds {
		for _, base := range baseKinds {
			if spec.UsesUnits && base.of(spec.Kind) == k {
				return base, spec.Kind
			}
		}
	}
	return "", ""
}

// Base is the kind that the row would have if it were a refund's.
func (k Kind) Base() Kind {
	base, _ := k.Split()
	return base
}

// rank orders totals by their remedy, and then by their base kind.
func (k Kind) rank() int {
	base, remedy := k.Split()
	row := slices.IndexFunc(ticket.Kinds, func(spec ticket.KindSpec) bool { return spec.Kind == remedy })
	return row*len(baseKinds) + slices.Index(baseKinds, base)
}
