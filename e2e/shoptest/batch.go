package shoptest

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/ticket"
)

// Batch is the executor's job for the ticket alone, as the sweep would make it.
func (t *Ticket) Batch() db.Batch {
	return db.Batch{Tenant: t.shop.ID, Tickets: []ticket.ID{t.ID}, Lane: t.Load().Lane()}
}
