package read

import (
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
)

// LatestRuns finds the last run of each of the newest tickets, newest first.
func LatestRuns(tx *db.Tx, limit int) ([]trace.ID, error) {
	return db.Column[trace.ID](tx, `
		SELECT run_id FROM unnest($1::text[]) s, LATERAL (
			SELECT run_id, received_at, id FROM tickets WHERE status = s AND run_id IS NOT NULL
			ORDER BY received_at DESC, id DESC LIMIT $2) t
		ORDER BY received_at DESC, id DESC LIMIT $2`, db.Texts(ticket.Statuses), limit)
}

// PastRun is what it takes to run a ticket again without reading its text.
type PastRun struct {
	Ticket     ticket.ID      `json:"ticket"`
	ReceivedAt time.Time      `json:"received_at"`
	Summary    ticket.Summary `json:"summary"`
	Evidence   agent.Evidence `json:"evidence"`
	Reading    agent.Reading  `json:"reading"`
}

// QuotedRuns loads, in order, those of the runs whose reading passed the Checker and came to a quote.
// No policy would have changed the others.
func QuotedRuns(tx *db.Tx, ids []trace.ID) ([]PastRun, error) {
	return db.Rows[PastRun](tx, `
		SELECT r.ticket_id AS ticket, t.received_at, t.summary, r.evidence, r.result -> 'proposal' AS reading
		FROM unnest($1::text[]) WITH ORDINALITY wanted (id, n),
			LATERAL (SELECT ticket_id, evidence, result FROM runs WHERE id = wanted.id AND NOT expired LIMIT 1) r,
			LATERAL (SELECT received_at, summary FROM tickets WHERE id = r.ticket_id LIMIT 1) t
		WHERE r.result -> 'quote' IS NOT NULL ORDER BY n`, db.Texts(ids))
}
