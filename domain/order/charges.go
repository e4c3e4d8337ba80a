package order

import (
	"github.com/refundry/refundry/domain/money"
)

// Charge names something that an order costs beyond its goods and their delivery.
type Charge string

// Duties are import duties that the shop collected, and a tip is what the customer chose to add.
const (
	Duties Charge = "duties"
	Tip    Charge = "tip"
)

// Charges lists the charges in the order of a receipt. Forms, imports and quote.Terms loop over it.
// A new charge needs its entries in this file, and a column in the export (package ledger) and in the CSV import.
var Charges = []Charge{Duties, Tip}

// ChargesOf holds a value for each charge: what an order cost, what a refund gives back, or whether a person adds it.
type ChargesOf[T any] struct {
	Duties T `json:"duties,omitempty"`
	Tip    T `json:"tip,omitempty"`
}

func (c *ChargesOf[T]) field(charge Charge) *T {
	switch charge {
	case Duties:
		return &c.Duties
	case Tip:
		return &c.Tip
	}
	panic("ChargesOf has no field for " + charge)
}

// Charge is the value for one charge.
func (c ChargesOf[T]) Charge(charge Charge) T { return *c.field(charge) }

// SetCharge changes the value for one charge.
func (c *ChargesOf[T]) SetCharge(charge Charge, value T) { *c.field(charge) = value }

// SumOf adds up the charges.
func SumOf(amounts ChargesOf[money.Amount]) (sum money.Amount) {
	for _, charge := range Charges {
		sum += amounts.Charge(charge)
	}
	return sum
}

func convertCharges[A, B Money](from ChargesOf[A], f func(field string, amount A) B) (to ChargesOf[B]) {
	for _, charge := range Charges {
		to.SetCharge(charge, f(string(charge), from.Charge(charge)))
	}
	return to
}
