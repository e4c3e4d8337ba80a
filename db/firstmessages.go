package db

import (
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// FirstMessages returns the message that opened each of the tickets. It leaves out those of erased customers.
func FirstMessages(tx *Tx, ids []ticket.ID) ([]ticket.Ticket, error) {
	return Documents[ticket.Ticket](tx,
		`SELECT ticket FROM tickets WHERE id = ANY($1) AND sender <> $2`, Texts(ids), order.Erased)
}
