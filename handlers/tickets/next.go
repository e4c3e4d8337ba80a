package tickets

import (
	"net/http"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/views/ui"
)

// NextTicket opens the ticket that follows this one on the first page of the person's queue.
// If this one has left that page, it opens the first there. It skips tickets that a colleague holds.
func NextTicket(r *handlers.Request) error {
	rows, err := handlers.Read(r, func(tx *db.Tx) ([]read.Row, error) {
		rows, _, err := read.Find(tx, read.Filter{Turns: read.Turns(r.Person)})
		return rows, err
	})
	if err != nil {
		return err
	}
	here := slices.IndexFunc(rows, func(row read.Row) bool { return row.ID == r.TicketID() })
	for _, row := range rows[here+1:] {
		if row.Assignee == "" || row.Assignee == r.Person.ID {
			return r.Redirect(http.StatusSeeOther, ui.TicketURL(row.ID))
		}
	}
	return r.Redirect(http.StatusSeeOther, "/tickets")
}
