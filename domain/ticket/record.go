package ticket

import (
	"cmp"
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
)

// Record is a ticket with all that the desk knows of it. Only [Record.Apply] changes it.
type Record struct {
	Ticket Ticket `json:"ticket"`
	State
	Tenant  *shop.Tenant `json:"-"`
	Now     time.Time    `json:"-"`
	Order   *Order       `json:"-"`
	Actions `json:"-"`
	Effects Effects `json:"-"`
	// Totals, People and Habits, by the customer's address, are loaded only for the work that needs them.
	People []shop.Person     `json:"-"`
	Totals *Totals           `json:"-"`
	Habits map[string]*Habit `json:"-"`
	// LabelDay is loaded for a run that may buy a label.
	LabelDay *LabelDay `json:"-"`
}

// Drafts reports whether the ticket may only be drafted.
func (r *Record) Drafts() bool { return r.Handling.Held || r.Tenant.Mode == gate.DraftOnly }

// Language is the one in which the customer is written to.
func (r *Record) Language() notice.Language {
	return cmp.Or(r.Handling.Language, r.Ticket.Language, r.Summary.Language).Known()
}

// GiftOrder is the order whose goods the sender was given, or "".
func (r *Record) GiftOrder() order.ID {
	if link := r.Handling.Link; link != nil && link.Gift {
		return link.Order
	}
	return ""
}

// AboutGift reports whether the ticket's order was a gift to its sender.
func (r *Record) AboutGift() bool { return r.OrderID != "" && r.GiftOrder() == r.OrderID }

// ReturnAddress is where the ticket's customer sends goods back to.
func (r *Record) ReturnAddress() []string {
	return r.Tenant.Settings.ReturnAddressFor(snapshotOf(r).Customer.Country)
}
