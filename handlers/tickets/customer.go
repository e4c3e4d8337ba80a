package tickets

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/handlers"
	view "github.com/refundry/refundry/views/tickets"
	"github.com/refundry/refundry/views/ui"
)

// A customer's page is reached through a ticket or an order, so that no link holds their address.
var (
	CustomerOfTicket = customerPage(read.CustomerOfTicket)
	CustomerOfOrder  = customerPage(read.CustomerOfOrder)
)

func customerPage[ID ~string](load func(*db.Tx, ID) (read.Customer, error)) handlers.Handler {
	return func(r *handlers.Request) error {
		return r.Answer.Page(func(tx *db.Tx, f ui.Frame) (templ.Component, error) {
			customer, err := load(tx, ID(r.Part("id")))
			return view.Customer(f, customer), err
		})
	}
}
