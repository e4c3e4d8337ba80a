package shoptest

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/workflow/desk"
)

// Ticket is a ticket of a Shop.
type Ticket struct {
	shop *Shop
	desk.Ref
}

// Load reads the ticket as it stands.
func (t *Ticket) Load() *ticket.Record {
	work, err := db.Get(t.shop.Context(), t.shop.DB, t.shop.ID, func(tx *db.Tx) (*db.Work, error) { return tx.Tickets.Load(db.ForReading, []ticket.ID{t.ID}) })
	t.shop.Must(err)
	return work.Record(t.ID)
}

// Is ends the test unless the ticket has this status, for this reason.
func (t *Ticket) Is(status ticket.Status, why ticket.Why) *ticket.Record {
	t.shop.Helper()
	r := t.Load()
	if r.Status != status || r.Why != why {
		t.shop.Fatalf("%s is %s (%s: %s), want %s (%s)", t.ID, r.Status, r.Why, r.Detail, status, why)
	}
	return r
}

// Pending is the action that awaits a decision.
func (t *Ticket) Pending() *ticket.Action {
	t.shop.Helper()
	r := t.Load()
	action := r.Last((*ticket.Action).Pending)
	if action == nil {
		t.shop.Fatalf("%s has nothing to approve: it is %s (%s: %s)", t.ID, r.Status, r.Why, r.Detail)
	}
	return action
}

// Offers ends the test unless finance is asked for this amount.
func (t *Ticket) Offers(amount money.Decimal) *ticket.Action {
	t.shop.Helper()
	action := t.Pending()
	if got := action.Quote.Currency.Decimal(action.Quote.Amount); got != amount || !action.Kind.Pays() {
		t.shop.Fatalf("%s offers a %s of %s, want %s", t.ID, action.Kind, got, amount)
	}
	return action
}

// Ticket finds a ticket that did not come through Submit.
func (s *Shop) Ticket(id ticket.ID) *Ticket { return &Ticket{s, desk.Ref{ID: id}} }
