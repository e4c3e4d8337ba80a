package ticket

import (
	"slices"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/quote"
)

// The flags that a ticket's people raise, beside those of the arithmetic.
const (
	Excepted     quote.Flag = "exception"
	Edited       quote.Flag = "edited"
	HandLinked   quote.Flag = "hand_linked"
	Unverified   quote.Flag = "unverified_sender"
	RefundsOften quote.Flag = "refunds_often"
	// CreditRead marks store credit that only a reader says was asked for. A person must see the customer's words.
	CreditRead quote.Flag = "credit_read"
)

// A customer refunds often once OftenOrders of their other orders had a refund, paid or asked for, within OftenDays.
const (
	OftenOrders = 3
	OftenDays   = 90
)

// Habit is a customer's latest orders, and which of them had a refund lately.
type Habit struct {
	Email    string     `json:"email"`
	Orders   int        `json:"orders"`
	Refunded []order.ID `json:"refunded"`
}

// Often explains RefundsOften: how many of the customer's other latest orders had a refund.
type Often struct {
	Refunded int `json:"refunded"`
	Orders   int `json:"orders"`
}

// flag gives an action that is about to be sealed its flags, and the figures behind them.
func flag(r *Record, a *Action) {
	if a.Kind.Pays() {
		a.Earlier = r.Order.given()
		a.Often = often(r)
		a.Flags = slices.Concat(handFlags(r), a.Quote.Flags)
		a.Trust = r.Handling.Trust
	}
	if a.Kind.IsRemedy() && len(r.Order.MadeGoodFor(a)) > 0 {
		a.Flags = append(a.Flags, MadeGoodBefore)
	}
	if a.Kind.IsRemedy() && a.Quote.Credit.Amount > 0 && a.Trust != Stated && a.Trust != SetByPerson {
		a.Flags = append(a.Flags, CreditRead)
	}
	if a.Often.Refunded > 0 {
		a.Flags = append(a.Flags, RefundsOften)
	}
	if r.Unconfirmed() || r.Handling.UnverifiedReply {
		a.Flags = append(a.Flags, Unverified)
	}
}

func handFlags(r *Record) []quote.Flag {
	var flags []quote.Flag
	if edit := r.Handling.Edit; edit != nil && edit.Exception != nil {
		flags = append(flags, Excepted)
	} else if edit != nil {
		flags = append(flags, Edited)
	} else if r.Handling.Outside.Reading != nil {
		flags = append(flags, MadeOutside)
	}
	if link := r.Handling.Link; link != nil && link.Order == r.OrderID {
		flags = append(flags, HandLinked)
	}
	return flags
}

// often counts the customer's other refunds. It adds this one to the habit, for later tickets of the same batch.
func often(r *Record) Often {
	habit := r.Habits[r.Order.Snapshot.Customer.Email]
	if habit == nil {
		return Often{}
	}
	if !slices.Contains(habit.Refunded, r.OrderID) {
		habit.Refunded = append(habit.Refunded, r.OrderID)
	}
	if others := len(habit.Refunded) - 1; others >= OftenOrders {
		return Often{others, max(others, habit.Orders-1)}
	}
	return Often{}
}

// Ordinary reports whether an action of this kind and with these flags may be approved in a batch.
// Correcting the lines or the reason is ordinary work.
func Ordinary(kind Kind, flags []quote.Flag) bool {
	return kind.IsRemedy() && len(lo.Without(flags, Edited)) == 0
}
