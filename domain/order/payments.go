package order

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/money"
)

// PaymentStatus is where a payment stands with its provider.
type PaymentStatus string

// Only a captured payment can be refunded.
const (
	Authorized PaymentStatus = "authorized"
	Voided     PaymentStatus = "voided"
	Captured   PaymentStatus = "captured"
	Disputed   PaymentStatus = "disputed"
)

// The payment methods that have a meaning: they are refunded first, and earn no bonus.
const (
	GiftCard    = "gift_card"
	StoreCredit = "store_credit"
)

// IsGiftCard reports whether a payment method is money that can only be spent in the shop.
func IsGiftCard(method string) bool { return method == GiftCard || method == StoreCredit }

// PaymentOf is money that the customer paid or promised.
type PaymentOf[M Money] struct {
	ID        PaymentID     `json:"id"`
	Method    string        `json:"method,omitempty"`
	Status    PaymentStatus `json:"status"`
	Amount    M             `json:"amount"`
	Reference string        `json:"reference,omitempty"`
	// Multiple is the smallest amount that its provider can send, where that is more than one minor unit.
	Multiple M `json:"multiple,omitempty"`
}

// RefundStatus is where a refund stands with its provider.
type RefundStatus string

// A pending refund counts as paid, and a failed one for nothing.
const (
	Pending   RefundStatus = "pending"
	Succeeded RefundStatus = "succeeded"
	Failed    RefundStatus = "failed"
)

// Each list is in the order in which its facts happen.
var (
	paymentStatuses = []PaymentStatus{Authorized, Voided, Captured, Disputed}
	refundStatuses  = []RefundStatus{Pending, Succeeded, Failed}
)

// RefundKind tells a refund of whole units in money, which has none, from the others.
type RefundKind string

const (
	// Partial names lines whose price it reduced, and uses up none of their units.
	Partial RefundKind = "partial"
	// Credit went to store credit, and not to its payment. It uses up that payment's balance all the same.
	Credit RefundKind = "store_credit"
	// plainRefund is how an import may spell out the default.
	plainRefund RefundKind = "refund"
)

var refundKinds = []RefundKind{plainRefund, Partial, Credit}

// PurposeOf says what a refund was for.
type PurposeOf[M Money] struct {
	Kind       RefundKind `json:"kind,omitempty"`
	Lines      Units      `json:"lines,omitempty"`
	Shipping   M          `json:"shipping,omitempty"`
	Goodwill   bool       `json:"goodwill,omitempty"`
	Overcharge bool       `json:"overcharge,omitempty"`
	ChargesOf[M]
	// Against names the ticket whose request a person counted this refund against.
	Against string `json:"against,omitempty"`
}

// Stated reports whether anything is known of what the refund was for.
func (p PurposeOf[M]) Stated() bool {
	var none M
	return len(p.Lines) > 0 || p.Shipping != none || p.ChargesOf != ChargesOf[M]{} ||
		p.Goodwill || p.Overcharge || p.Against != ""
}

// usedUp are the units that count as refunded by it.
func (p PurposeOf[M]) usedUp() Units {
	if p.Kind == Partial {
		return nil
	}
	return p.Lines
}

// Overlaps reports whether two refunds may be for the same thing.
func (p PurposeOf[M]) Overlaps(other PurposeOf[M]) bool {
	var none M
	return p.Goodwill && other.Goodwill ||
		p.Overcharge && other.Overcharge ||
		p.Shipping != none && other.Shipping != none ||
		slices.ContainsFunc(Charges, func(c Charge) bool { return p.Charge(c) != none && other.Charge(c) != none }) ||
		slices.ContainsFunc(p.Lines.Lines(), func(line LineID) bool { return other.Lines[line] > 0 })
}

// RefundOf is money sent back to one payment. Rows that share an Action are one refund.
type RefundOf[M Money] struct {
	ID      RefundID     `json:"id,omitempty"`
	Action  string       `json:"action,omitempty"`
	Payment PaymentID    `json:"payment,omitempty"`
	Status  RefundStatus `json:"status"`
	Amount  M            `json:"amount"`
	PurposeOf[M]
	// Bonus is store credit that was given on top of Amount.
	Bonus M `json:"bonus,omitempty"`
	// Own is set on the refunds that this desk made.
	Own *OwnOf[M] `json:"own,omitempty"`
}

// whole names the refund of which the row is a tender. The money and the credit of one action are two refunds.
func (r RefundOf[M]) whole() string {
	if r.Kind == Credit {
		return cmp.Or(r.Action, string(r.ID)) + " " + string(Credit)
	}
	return cmp.Or(r.Action, string(r.ID))
}

// sameMeans reports whether both rows are money, or both are credit.
func sameMeans(a, b Refund) bool { return (a.Kind == Credit) == (b.Kind == Credit) }

// OwnOf is what only our own record knows about a refund.
type OwnOf[M Money] struct {
	Ticket string `json:"ticket,omitempty"`
	// Kept are the units that were refunded without coming back.
	Kept Units `json:"kept,omitempty"`
	// Parcels are the returns that ReturnFee paid for.
	Parcels   []ReturnID `json:"parcels,omitempty"`
	ReturnFee M          `json:"return_fee,omitempty"`
	// NoShipping is set if one of its clauses never refunds shipping.
	NoShipping bool `json:"no_shipping,omitempty"`
	// Owed is set while it has failed and finance has not settled it.
	Owed bool `json:"owed,omitempty"`
	// Lines say what it did to each line's money.
	Lines []OwnLineOf[M] `json:"lines,omitempty"`
	// Gift is set if it went to someone who was given the goods, and not to the buyer.
	Gift bool `json:"gift,omitempty"`
}

// ForGift reports whether we gave this to someone who was given the goods. The buyer is not told of it.
func (r RefundOf[M]) ForGift() bool { return r.Own != nil && r.Own.Gift }

// OwnLineOf is what one of our refunds did for some units of a line.
type OwnLineOf[M Money] struct {
	Line LineID `json:"line"`
	// Worth is that of the units which it used up. Deducted is how much of earlier reductions came off them.
	Worth    M `json:"worth,omitempty"`
	Deducted M `json:"deducted,omitempty"`
	// Given is a reduction of the price: Percent of it or, with none, the difference to a cheaper variant.
	Given   M             `json:"given,omitempty"`
	Percent money.Percent `json:"percent,omitempty"`
	Position
}

// Position says which of a line's units a reduction was on. Units are used up from the first to the last.
type Position struct {
	// Last is the last of those units.
	Last int `json:"last_unit,omitempty"`
	// Elsewhere is how many units others had refunded by then. Those refunds cannot have deducted it.
	Elsewhere int `json:"refunded_elsewhere,omitempty"`
}

// Our own record as the code holds it.
type (
	Own     = OwnOf[money.Amount]
	OwnLine = OwnLineOf[money.Amount]
)

// Payment finds a payment by its id.
func (o Order) Payment(id PaymentID) (Payment, bool) {
	return lo.Find(o.Payments, func(p Payment) bool { return p.ID == id })
}

// counts reports whether a refund's money has left, or is on its way.
func counts(r Refund) bool { return r.Status != Failed }

func refunded(refunds []Refund) (sum money.Amount) {
	for _, r := range filter(refunds, counts) {
		sum += r.Amount
	}
	return sum
}
