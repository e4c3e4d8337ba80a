// Package read holds the queries behind pages and API answers. It only SELECTs.
// It imports db, evals and the pure packages.
package read

import (
	"time"

	"github.com/refundry/refundry/domain/ticket"
)

// PageSize is the most rows in a list.
const PageSize = 50

// cut makes a page of rows that were read with one to spare, and reports whether more follow.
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

const rowJSON = `json_build_object('id', t.id, 'sender', sender, 'received_at', received_at,
	'subject', left(coalesce(ticket->>'subject', ticket->>'body'), 120), 'status', t.status, 'why', why,
	'detail', detail, 'priority', priority, 'assignee', assignee, 'revision', revision,
	'deadline', deadline, 'snoozed_until', snoozed_until, 'summary', summary, 'memory', memory)`
