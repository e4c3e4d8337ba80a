package books

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/metrics"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
	view "github.com/refundry/refundry/views/books"
	"github.com/refundry/refundry/views/ui"
)

// Audit shows the audit record.
func Audit(r *handlers.Request) error {
	until, err := metrics.ParseDay(r.Form.Text("until"), "")
	if err != nil {
		return err
	}
	before, err := r.Form.Number("before")
	if err != nil {
		return err
	}
	filter := read.AuditFilter{
		Actor:  shop.UserID(r.Form.Text("who")),
		Topic:  r.Form.Text("what"),
		Ticket: ticket.ID(r.Form.Text("ticket")),
		Until:  until,
		Before: int64(before),
	}
	return r.Answer.Page(func(tx *db.Tx, f ui.Frame) (templ.Component, error) {
		page, err := read.Audit(tx, filter)
		return view.Audit(f, page), err
	})
}
