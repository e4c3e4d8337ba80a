package db

import (
	"crypto/rand"
	"time"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/ticket"
)

// Lease makes a run the only one that may call the models about a ticket. It expires unless it is renewed.
type Lease struct {
	Ticket ticket.ID `json:"ticket_id"`
	Holder string    `json:"holder"`
	// Calls are the answers that earlier holders got, so that they are not paid for twice.
	Calls []agent.Call `json:"calls"`
}

// leaseKept is how long the answers of a run that never ended are kept.
const leaseKept = 24 * time.Hour

// TakeLease returns nil if another run has the ticket. The ticket must be locked.
func (s ModelStore) TakeLease(id ticket.ID) (*Lease, error) {
	taken, err := Rows[*Lease](s.tx, `
		INSERT INTO leases AS l (ticket_id, holder, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (ticket_id, tenant) DO UPDATE SET (holder, expires_at, held_micros) = ($2, $3, 0)
		WHERE l.expires_at <= $4
		RETURNING ticket_id, holder, array_to_json(calls) AS calls`,
		id, rand.Text(), s.tx.Now.Add(ticket.Lease), s.tx.Now)
	if len(taken) == 0 {
		return nil, err
	}
	return taken[0], err
}

// RenewLease extends a lease, and keeps the sweep off its ticket. It reports whether the run is still wanted.
func (s ModelStore) RenewLease(l *Lease) (bool, error) {
	renewed, err := Column[bool](s.tx, `
		WITH t AS (UPDATE tickets SET due_at = $3 WHERE id = $1 AND status = 'investigating' RETURNING id)
		UPDATE leases SET expires_at = $3 FROM t WHERE ticket_id = t.id AND holder = $2 RETURNING true`,
		l.Ticket, l.Holder, s.tx.Now.Add(ticket.Lease))
	return len(renewed) > 0, err
}

// ReleaseLease lets another run have the ticket. The models' answers are kept while the ticket still needs a run. It
// also deletes leases that were abandoned long ago.
func (s ModelStore) ReleaseLease(l *Lease) error {
	err := s.tx.Exec(`UPDATE leases SET expires_at = $3 WHERE ticket_id = $1 AND holder = $2`,
		l.Ticket, l.Holder, s.tx.Now)
	if err != nil {
		return err
	}
	return s.tx.Exec(`
		DELETE FROM leases WHERE ticket_id IN (
			SELECT ticket_id FROM leases l
			WHERE expires_at < $2
				OR ticket_id = $1 AND NOT EXISTS (
					SELECT FROM tickets WHERE id = $1 AND status IN ('new', 'investigating'))
			FOR UPDATE SKIP LOCKED)`, l.Ticket, s.tx.Now.Add(-leaseKept))
}
