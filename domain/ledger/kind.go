package ledger

import (
	"slices"

	"github.com/refundry/refundry/domain/policy"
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

// of names the kind for a means. Credit and goods have rows and totals of their own, such as "store_credit" and
// "goods_owed", so that nobody adds them to the money that left.
func (k Kind) of(means policy.Means) Kind {
	switch {
	case means == policy.InMoney:
		return k
	case k == Refund:
		return Kind(means)
	}
	return Kind(means) + "_" + k
}

// Split gives the base kind and the means that a kind stands for. Both are empty if the kind is unknown.
func (k Kind) Split() (Kind, policy.Means) {
	for _, means := range policy.AllMeans {
		for _, base := range baseKinds {
			if base.of(means) == k {
				return base, means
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

// rank orders totals by their means, and then by their base kind.
func (k Kind) rank() int {
	base, means := k.Split()
	return slices.Index(policy.AllMeans, means)*len(baseKinds) + slices.Index(baseKinds, base)
}
