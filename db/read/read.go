// Package read holds the queries behind pages and API answers. It only SELECTs.
// It imports db, evals and the pure packages.
package read

import (
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/ticket"
)

// PageSize is the most rows in a list.
const PageSize = 50

// cut takes rows that were read with a limit of size+1. It returns one page, and whether more follow.
func cut[T any](rows []T, size int) (page []T, more bool) {
	return rows[:min(len(rows), size)], len(rows) > size
}

// Row is a ticket in a list.
type Row struct {
	ID         ticket.ID `json:"id"`
	From       string    `json:"sender"`
	Subject    string    `json:"subject"`
	ReceivedAt time.Time `json:"received_at"`
	ticket.State
}

// rowColumns make a Row of a row t of tickets.
const rowColumns = `t.id, sender, received_at, left(coalesce(ticket->>'subject', ticket->>'body'), 120) AS subject,
	status, why, detail, priority, assignee, revision, deadline, snoozed_until, summary, memory`

// rowsOf loads one Row for each id, in the same order.
func rowsOf[ID ~string](tx *db.Tx, ids []ID) ([]Row, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return db.Rows[Row](tx, `
		SELECT `+rowColumns+` FROM unnest($1::text[]) WITH ORDINALITY wanted (id, n)
		LEFT JOIN LATERAL (SELECT * FROM tickets WHERE id = wanted.id LIMIT 1) t ON true
		ORDER BY wanted.n`, db.Texts(ids))
}

// loadRows completes the Row of each item, which has only its id so far.
func loadRows[T any](tx *db.Tx, items []T, rowOf func(*T) *Row) error {
	ids := make([]ticket.ID, len(items))
	for i := range items {
		ids[i] = rowOf(&items[i]).ID
	}
	rows, err := rowsOf(tx, ids)
	for i, row := range rows {
		*rowOf(&items[i]) = row
	}
	return err
}
