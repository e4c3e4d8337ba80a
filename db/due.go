package db

import (
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// DueStore finds the tickets that have work waiting, and queues it.
type DueStore struct{ tx *Tx }

// Wake refreshes the tickets that a new fact may concern: those about the orders, and those of the senders that have
// no order yet. If an order has returns, every ticket about it is refreshed, even a closed one.
func (s DueStore) Wake(orders []order.ID, senders []string) error {
	if len(orders)+len(senders) == 0 {
		return nil
	}
	// Searching the text spares parsing every order that is paid or imported. A chance match costs only a refresh.
	ids, err := Column[ticket.ID](s.tx, `
		SELECT id FROM tickets t WHERE order_id = ANY($1) AND (wakes OR snoozed_until IS NOT NULL
			OR (SELECT strpos(snapshot::text || facts::text, '"returns"') > 0 FROM orders WHERE id = t.order_id))
		UNION ALL SELECT id FROM tickets WHERE wakes AND order_id IS NULL AND sender = ANY($2)`,
		Texts(orders), Texts(senders))
	if err != nil {
		return err
	}
	return s.tx.Jobs.Enqueue(ticket.Refresh, ids)
}

// While the tenant's runs have a backlog, a ticket that waits for a run is assumed to be in that backlog and is left
// out: a second job would only make the backlog longer.
const dueTickets = ` FROM tickets t WHERE due_at <= $1 AND NOT (status IN ('new', 'investigating') AND EXISTS (
	SELECT FROM river_job WHERE state = 'available' AND queue = $3
		AND scheduled_at < now() - interval '5 seconds' AND args ->> 'tenant' = $4))`

// LockDue locks the tickets that the sweep must look at, leaving those that another process holds.
// If only names a ticket, no other is taken.
func (s DueStore) Lock(limit int, only ticket.ID) ([]*ticket.Record, error) {
	return Documents[*ticket.Record](s.tx, `SELECT to_json(t)`+dueTickets+` AND $5 IN ('', id)
		ORDER BY due_at LIMIT $2`+string(ForUpdate)+` OF t SKIP LOCKED`,
		s.tx.Now, limit, ticket.Investigate, s.tx.Tenant.ID, only)
}

// DueIDs names the tickets that LockDue would take, without reading them.
func (s DueStore) IDs(limit int) ([]ticket.ID, error) {
	return Column[ticket.ID](s.tx, `SELECT id`+dueTickets+` ORDER BY due_at LIMIT $2`,
		s.tx.Now, limit, ticket.Investigate, s.tx.Tenant.ID)
}

// ResumePaused asks the executor to look again at what a switch or the mode had paused.
func (s DueStore) ResumePaused() error {
	ids, err := Column[ticket.ID](s.tx, `SELECT id FROM tickets WHERE status = 'executing' AND why = $1`, ticket.Paused)
	if err != nil {
		return err
	}
	return s.tx.Jobs.Enqueue(ticket.Execute, ids)
}

// EndSnoozes puts up to limit tickets whose time has come back in their queues, and says how many.
func (s DueStore) EndSnoozes(limit int) (int, error) {
	records, err := Documents[*ticket.Record](s.tx, `
		SELECT to_json(t) FROM tickets t WHERE snoozed_until <= $1
		ORDER BY snoozed_until LIMIT $2`+string(ForUpdate)+` SKIP LOCKED`, s.tx.Now, limit)
	if err != nil || len(records) == 0 {
		return 0, err
	}
	work, err := s.tx.Tickets.Complete(ForUpdate, records)
	if err != nil {
		return 0, err
	}
	for _, r := range records {
		r.Unsnooze(shop.TheRuntime)
	}
	return len(records), work.Save()
}
