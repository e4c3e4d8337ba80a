package handlers

import (
	"time"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/views"
)

// NewTicketPage asks for a ticket that came by phone or by hand.
func NewTicketPage(r *Request) error {
	return r.page(func(_ *db.Tx, f views.Frame) (templ.Component, error) { return views.NewTicket(f), nil })
}

// NewTicket stores it, and opens it.
func NewTicket(r *Request) error {
	t := ticket.Ticket{
		From:    r.field("from"),
		Order:   r.field("order"),
		Subject: r.field("subject"),
		Body:    r.field("body"),
	}
	var err error
	t.ReceivedAt, err = r.received()
	if err == nil {
		t.Attachments, err = r.attachments()
	}
	if err == nil {
		t.ID, err = r.Desk().Type(r.Ctx(), t)
	}
	return r.finish(err, NewTicketPage, views.TicketURL(t.ID), "")
}

// received is the noon of the day that was typed, or now if that is today's and still to come.
func (r *Request) received() (time.Time, error) {
	now := r.DB.Clock().UTC()
	noon, err := r.day("received")
	switch {
	case err != nil:
		return time.Time{}, err
	case noon.Sub(now) > 12*time.Hour:
		return time.Time{}, fault.Invalid.Errorf("The day on which it was received has not come yet.")
	case noon.IsZero() || noon.After(now):
		return now, nil
	}
	return noon, nil
}
