package order

import (
	"github.com/refundry/refundry/domain/money"
	"github.com/samber/lo"
)

// Place guesses the payments of a refund that was listed without them, and leaves out none of its amount.
// It takes the payment of a row that may hold it already, or one with enough left, or else each up to its balance.
func (o Order) Place(amount money.Amount, mayHold []Refund) []Tender {
	if row, held := lo.Find(mayHold, func(r Refund) bool { return r.Amount >= amount }); held {
		return []Tender{{Payment: row.Payment, Amount: amount}}
	}
	b, payments := o.Balance(), GiftCardsFirst(those(o.Payments, func(p Payment) bool { return p.Status == Captured }))
	if whole, fits := lo.Find(payments, func(p Payment) bool { return b.byPayment[p.ID] >= amount }); fits {
		payments = []Payment{whole}
	} else if len(payments) > 0 {
		// It was paid, even if a refund that we take to be under way has reserved the balance.
		b.byPayment[payments[len(payments)-1].ID] = amount
	}
	return b.Spread(amount, payments)
}

// heir is the payment that one with this id and amount is now. A new source may have renamed or divided it.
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
		heir := o.currentPayment(p.Payment, p.Of)
		alike := len(those(o.Payments, func(other Payment) bool { return other.Amount == p.Of }))
		known[i].Payment = heir.ID
		known[i].guessed = len(o.Payments) > 1 && (alike == 0 || alike > 1 && heir.ID != p.Payment)
	}
	return known
}
