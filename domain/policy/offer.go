package policy

import (
	"cmp"

	"github.com/refundry/refundry/domain/money"
)

// Offer is what a clause says of one remedy. The zero Offer leaves the clause's own terms as they are.
type Offer struct {
	// Fees is false if the remedy bears no return or restocking fee. Left out, it is true.
	Fees *bool `json:"fees,omitempty"`
	// BonusPercent is added to store credit.
	BonusPercent money.Percent `json:"bonus_percent,omitempty"`
	// MaxPercent limits a price reduction. Left out, it is the whole price.
	MaxPercent money.Percent `json:"max_percent,omitempty"`
	// WaitFor replaces the clause's, and may be ForNothing.
	WaitFor Wait `json:"wait_for,omitempty"`
}

// Offers reports whether the clause gives a remedy. One that refunds and lists none gives only a refund.
// One that denies may still list store credit, which the customer then gets if they ask for it.
func (t Then) Offers(remedy Remedy) bool {
	_, listed := t.Remedies[remedy.Named()]
	switch t.Outcome {
	case Grant:
		return listed || len(t.Remedies) == 0 && remedy.Named() == Refund
	case Deny:
		return listed && remedy.Means() == InCredit
	default:
		return false
	}
}

// Terms are a clause's terms for one remedy, with its Offer worked in.
type Terms struct {
	Then
	BonusPercent, MaxPercent money.Percent
	// ReturnFollows is set if new goods leave at once, and the old ones must still come back.
	ReturnFollows bool
}

// TermsFor gives the terms on which a remedy is given.
func (t Then) TermsFor(remedy Remedy) Terms {
	offer := t.Remedies[remedy.Named()]
	terms := Terms{Then: t, BonusPercent: offer.BonusPercent, MaxPercent: cmp.Or(offer.MaxPercent, money.Whole)}
	terms.WaitFor = cmp.Or(offer.WaitFor, t.WaitFor)
	if terms.WaitFor == ForNothing || remedy.ReducesPrice() {
		terms.WaitFor = ""
		terms.ReturnFollows = t.WaitFor == ForReturn && remedy.Means() == InGoods
	}
	if !remedy.UsesUnits() || offer.Fees != nil && !*offer.Fees {
		terms.ReturnFee = nil
		terms.RestockingPercent = 0
	}
	return terms
}
