package db

import (
	"github.com/refundry/refundry/domain/ticket"
)

// ExpireTraces removes the traces and evidence of up to limit tickets that have been done for longer than the shop
// keeps them, and says of how many.
// Each run's result stays, with who proposed it: the ticket's page is drawn from that.
func (s RunStore) ExpireTraces(limit int) (int, error) {
	if mine, err := s.tx.tryLock(counting); !mine {
		return 0, err
	}
	cutoff := s.tx.Now.Add(-ticket.Days(s.tx.Tenant.Settings.WithDefaults().TraceDays))
	// The lock keeps a ticket from being reopened meanwhile.
	ids, err := Column[ticket.ID](s.tx, `
		SELECT t.id FROM (SELECT ticket_id FROM tallies WHERE closed_at < $1 ORDER BY closed_at LIMIT $2) y,
		LATERAL (SELECT id FROM tickets WHERE id = y.ticket_id AND status = 'done'`+string(ForUpdate)+` SKIP LOCKED) t`,
		cutoff, limit)
	if err != nil || len(ids) == 0 {
		return 0, err
	}
	// Skip a ticket with a move that is not yet counted: it may have been reopened and closed again.
	return First(Column[int](s.tx, `
		WITH due AS (
			UPDATE tallies SET closed_at = NULL WHERE ticket_id = ANY($1)
				AND ticket_id NOT IN (SELECT ticket_id FROM moves WHERE ticket_id = ANY($1)) RETURNING ticket_id),
		expired AS (
			UPDATE runs SET expired = true, evidence = json_build_object('edit', evidence->'edit')
			WHERE ticket_id = ANY (ARRAY(SELECT ticket_id FROM due)) RETURNING id),
		events AS (DELETE FROM traces WHERE run_id = ANY (ARRAY(SELECT id FROM expired))),
		searched AS (DELETE FROM run_shapes WHERE run_id = ANY (ARRAY(SELECT id FROM expired)))
		SELECT count(*) FROM due`, Texts(ids)))
}
