package order

import (
	"github.com/refundry/refundry/domain/money"
	"github.com/samber/lo"
)

// Place guesses the payments of a refund that was listed without them. It tries, in turn: the payment of a reported
// row that may be this refund, one payment with enough left, and all payments, each up to its balance.
func (o Order) Place(amount money.Amount, mayHold []Refund) []Tender {
	if row, held := lo.Find(mayHold, func(r Refund) bool { return r.Amount >= amount }); held {
		return []Tender{{Payment: row.Payment, Amount: amount}}
	}
	b, payments := o.Balance(), GiftCardsFirst(filter(o.Payments, func(p Payment) bool { return p.Status == Captured }))
	if whole, fits := lo.Find(payments, func(p Payment) bool { return b.byPayment[p.ID] >= amount }); fits {
		payments = []Payment{whole}
	} else if len(payments) > 0 {
		// It was paid, even if a refund that we take to be under way has reserved the balance.
		b.byPayment[payments[len(payments)-1].ID] = amount
	}
	return b.Spread(amount, payments)
}

// currentPayment finds the payment that once had this id and amount. A new source may have renamed or divided it.
// The same amount counts most, then the same id, and then not being a gift card.
func (o Order) currentPayment(id PaymentID, amount money.Amount) Payment {
	payments := matchingFirst(o.Payments, func(p Payment) bool { return p.Method != GiftCard })
	payments = matchingFirst(payments, func(p Payment) bool { return p.ID == id })
	payments = matchingFirst(payments, func(p Payment) bool { return p.Amount == amount })
	if len(payments) == 0 {
		return Payment{ID: id}
	}
	return payments[0]
}

// onCurrentPayments moves each refund to the payment that its own has become, and marks it if that is a guess.
// An export may have shown several tenders as one.
func (o Order) onCurrentPayments(known []Paid) []Paid {
	for i, p := range known {
		current := o.currentPayment(p.Payment, p.Of)
		alike := len(filter(o.Payments, func(other Payment) bool { return other.Amount == p.Of }))
		known[i].Payment = current.ID
		known[i].guessed = len(o.Payments) > 1 && (alike == 0 || alike > 1 && current.ID != p.Payment)
	}
	return known
}
