package handlers

import (
	"net/http"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/views"
)

// NextTicket opens the ticket that follows this one on the first page of the person's queue.
// If this one has left that page, it opens the first there. It skips tickets that a colleague holds.
func NextTicket(r *Request) error {
	rows, err := Read(r, func(tx *db.Tx) ([]read.Row, error) {
		rows, _, err := read.Find(tx, read.Filter{Turns: read.Turns(r.Person)})
		return rows, err
	})
	if err != nil {
		return err
	}
	here := slices.IndexFunc(rows, func(row read.Row) bool { return row.ID == r.TicketID() })
	for _, row := range rows[here+1:] {
		if row.Assignee == "" || row.Assignee == r.Person.ID {
			return r.Redirect(http.StatusSeeOther, views.TicketURL(row.ID))
		}
	}
	return r.Redirect(http.StatusSeeOther, "/tickets")
}
