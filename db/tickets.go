package db

import (
	"net/http"
	"time"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// TicketStore loads and stores tickets.
type TicketStore struct{ tx *Tx }

// Insert stores the tickets that are new, with their audit entries and their job, and returns their ids.
func (s TicketStore) Insert(by shop.UserID, records []*ticket.Record) ([]ticket.ID, error) {
	type row struct {
		stateRow
		Sender     string        `json:"sender"`
		ReceivedAt time.Time     `json:"received_at"`
		Ticket     ticket.Ticket `json:"ticket"`
	}
	if len(records) == 0 {
		return nil, nil
	}
	rows, files := make([]row, len(records)), map[ticket.ID][]ticket.Attachment{}
	for i, r := range records {
		t := r.Ticket
		if _, repeated := files[t.ID]; !repeated {
			files[t.ID] = t.Attachments
		}
		t.Attachments = nil
		rows[i] = row{stateRow{ID: t.ID, State: r.State}, t.From, t.ReceivedAt, t}
	}
	added, err := Column[ticket.ID](s.tx, `
		WITH added AS (
			INSERT INTO tickets (id, sender, received_at, ticket, status, why, detail,
				priority, revision, due_at, wakes, summary, memory)
			SELECT id, sender, received_at, ticket, status, why, detail,
				priority, revision, due_at, wakes, summary, memory
			FROM json_populate_recordset(NULL::tickets, $1) n
			WHERE NOT EXISTS (SELECT FROM erased_replies WHERE id = n.id OFFSET 0)
			ON CONFLICT DO NOTHING RETURNING id),
		moved AS (
			INSERT INTO moves (ticket_id, move)
			SELECT id, json_build_object('at', $2::timestamptz, 'status', 'new') FROM added)
		INSERT INTO audit (at, actor, event, ticket_id, after) SELECT $2, $3, 'ticket.received', id, 'new' FROM added
		RETURNING ticket_id`, JSON(rows), s.tx.Now, by)
	if err != nil {
		return nil, err
	}
	for _, id := range added {
		if err := s.Attach(id, files[id]); err != nil {
			return nil, err
		}
	}
	return added, s.tx.Jobs.Enqueue(ticket.Investigate, added)
}

// Attach stores files with a ticket. The type comes from the content, never from the sender.
func (s TicketStore) Attach(id ticket.ID, files []ticket.Attachment) error {
	for _, file := range files {
		if len(file.Content) == 0 {
			continue
		}
		fileID := ticket.FileID(file.Content)
		err := s.tx.Exec(`
			INSERT INTO attachments (id, ticket_id, name, type, content, ours) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT DO NOTHING`,
			fileID, id, ticket.Text(file.Name), http.DetectContentType(file.Content), file.Content, file.Ours)
		if err != nil {
			return err
		}
	}
	return nil
}

// Threads finds the ticket of each id that is a reply's, so that a reply to a reply joins it too.
func (s TicketStore) Threads(ids []ticket.ID) (map[ticket.ID]ticket.ID, error) {
	return Document[map[ticket.ID]ticket.ID](s.tx, `
		SELECT coalesce(json_object_agg(id, ticket_id), '{}') FROM messages m
		WHERE id = ANY($1) AND NOT EXISTS (SELECT FROM tickets WHERE id = m.id)`, Texts(ids))
}

// HasMessage reports whether a reply has joined its ticket already.
func (s TicketStore) HasMessage(id, reply ticket.ID) (bool, error) {
	return First(Column[bool](s.tx, `SELECT EXISTS (SELECT FROM messages WHERE ticket_id = $1 AND id = $2)`, id, reply))
}

// FirstMessages returns the message that opened each of the tickets. It leaves out those of erased customers.
func (s TicketStore) FirstMessages(ids []ticket.ID) ([]ticket.Ticket, error) {
	return Documents[ticket.Ticket](s.tx,
		`SELECT ticket FROM tickets WHERE id = ANY($1) AND sender <> $2`, Texts(ids), order.Erased)
}
