package tickets

import (
	"time"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
	view "github.com/refundry/refundry/views/tickets"
	"github.com/refundry/refundry/views/ui"
)

// NewTicketPage asks for a ticket that came by phone or by hand.
func NewTicketPage(r *handlers.Request) error {
	return r.Answer.Page(func(_ *db.Tx, f ui.Frame) (templ.Component, error) { return view.NewTicket(f), nil })
}

// NewTicket stores it, and opens it.
func NewTicket(r *handlers.Request) error {
	t := ticket.Ticket{
		From:    r.Form.Text("from"),
		Order:   r.Form.Text("order"),
		Subject: r.Form.Text("subject"),
		Body:    r.Form.Text("body"),
	}
	var err error
	t.ReceivedAt, err = receivedAt(r)
	if err == nil {
		t.Attachments, err = r.Form.Attachments("files")
	}
	if err == nil {
		t.ID, err = r.Desk().Type(r.Ctx(), t)
	}
	return r.Answer.Finish(err, NewTicketPage, ui.TicketURL(t.ID), "")
}

// receivedAt is noon on the day that was typed, or now if that noon is still to come today.
func receivedAt(r *handlers.Request) (time.Time, error) {
	now := r.DB.Clock().UTC()
	noon, err := typedDay(r, "received")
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
