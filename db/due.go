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
	// Searching the text is cheaper than parsing each order. A false match costs only a needless refresh.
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

// dueTickets selects the tickets that are due at $1. If $2 is true, it leaves out those that wait for a run.
// That is for a tenant whose runs have a backlog: their jobs are probably in it, and more would only make it longer.
const dueTickets = ` FROM tickets t WHERE due_at <= $1 AND NOT ($2 AND status IN ('new', 'investigating'))`

// Lock locks the tickets that the sweep must look at, and skips those that another process has locked.
// If only names a ticket, no other is taken.
func (s DueStore) Lock(limit int, only ticket.ID) ([]*ticket.Record, error) {
	backlog, err := s.tx.Jobs.hasBacklog(ticket.Investigate)
	if err != nil {
		return nil, err
	}
	return Rows[*ticket.Record](s.tx, `SELECT `+recordColumns+dueTickets+` AND $4 IN ('', id)
		ORDER BY due_at LIMIT $3`+string(ForUpdate)+` OF t SKIP LOCKED`,
		s.tx.Now, backlog, limit, only)
}

// IDs names the tickets that Lock would take, without reading them.
func (s DueStore) IDs(limit int) ([]ticket.ID, error) {
	backlog, err := s.tx.Jobs.hasBacklog(ticket.Investigate)
	if err != nil {
		return nil, err
	}
	return Column[ticket.ID](s.tx, `SELECT id`+dueTickets+` ORDER BY due_at LIMIT $3`, s.tx.Now, backlog, limit)
}

// ResumePaused queues the tickets that were paused by the tenant's mode or by a capability that was switched off.
func (s DueStore) ResumePaused() error {
	ids, err := Column[ticket.ID](s.tx, `SELECT id FROM tickets WHERE status = 'executing' AND why = $1`, ticket.Paused)
	if err != nil {
		return err
	}
	return s.tx.Jobs.Enqueue(ticket.Execute, ids)
}

// EndSnoozes returns up to limit tickets whose snooze is over to their queues, and says how many.
func (s DueStore) EndSnoozes(limit int) (int, error) {
	records, err := Rows[*ticket.Record](s.tx, `
		SELECT `+recordColumns+` FROM tickets t WHERE snoozed_until <= $1
		ORDER BY snoozed_until LIMIT $2`+string(ForUpdate)+` SKIP LOCKED`, s.tx.Now, limit)
	if err != nil || len(records) == 0 {
		return 0, err
	}
	work, err := s.tx.Tickets.Complete(ForUpdate, records)
	if err != nil {
		return 0, err
	}
	for _, r := range records {
		if err := r.Apply(ticket.Unsnoozed{By: shop.TheRuntime}); err != nil {
			return 0, err
		}
	}
	return len(records), work.Save()
}
