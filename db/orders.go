package db

import (
	"slices"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// OrderStore loads, stores and finds orders.
type OrderStore struct{ tx *Tx }

type orderRow struct {
	ID       order.ID    `json:"id"`
	Number   string      `json:"number"`
	Email    string      `json:"email"`
	PlacedAt time.Time   `json:"placed_at"`
	Snapshot order.Order `json:"snapshot"`
	Facts    order.Facts `json:"facts,omitzero"`
}

func rowOf(o order.Order) orderRow {
	return orderRow{
		ID:       o.ID,
		Number:   order.BareNumber(o.Label()),
		Email:    o.Customer.Email,
		PlacedAt: o.PlacedAt,
		Snapshot: o,
	}
}

// Insert stores the orders that are new, and returns their ids.
func (s OrderStore) Insert(orders []order.Order) ([]order.ID, error) {
	if s.tx.Tenant.Began.IsZero() {
		s.tx.Tenant.Began = s.tx.Now
		err := s.tx.Exec(`UPDATE tenants SET began = $2 WHERE id = $1 AND began IS NULL`, s.tx.Tenant.ID, s.tx.Now)
		if err != nil {
			return nil, err
		}
	}
	rows := make([]orderRow, len(orders))
	for i, order := range orders {
		rows[i] = rowOf(order)
		rows[i].Facts = ticket.FirstFacts(order, s.tx.Tenant.Began, s.tx.Now)
	}
	if err := s.noteLabels(orders); err != nil {
		return nil, err
	}
	if err := s.noteReferences(orders); err != nil {
		return nil, err
	}
	return Column[order.ID](s.tx, `
		INSERT INTO orders (id, number, email, placed_at, snapshot, facts, imported_at)
		SELECT id, number, email, placed_at, snapshot, coalesce(facts, '{}'), $2
		FROM json_populate_recordset(NULL::orders, $1) ORDER BY id
		ON CONFLICT DO NOTHING RETURNING id`, JSON(rows), s.tx.Now)
}

// Update replaces snapshots, and notes that they were imported now.
func (s OrderStore) Update(orders []order.Order) error {
	rows, ids := make([]orderRow, len(orders)), make([]order.ID, len(orders))
	for i, order := range orders {
		rows[i], ids[i] = rowOf(order), order.ID
	}
	return write(s.tx, `
		UPDATE orders o SET (number, email, placed_at, snapshot, imported_at) =
			(n.number, n.email, n.placed_at, n.snapshot, $3)
		FROM json_populate_recordset(NULL::orders, $1) n WHERE o.id = n.id AND o.id = ANY($2)`,
		rows, Texts(ids), s.tx.Now)
}

// CorrectSnapshot replaces a snapshot that a person has corrected. That is no import, so its time stays.
func (s OrderStore) CorrectSnapshot(order order.Order) error {
	return s.tx.Exec(`UPDATE orders SET snapshot = $2 WHERE id = $1`, order.ID, JSON(order))
}

// Namesakes finds, for each order whose id is not stored, the snapshots that have its number, however written.
func (s OrderStore) Namesakes(orders []order.Order) (map[order.ID][]order.Order, error) {
	ids, numbers := make([]order.ID, len(orders)), make([]string, len(orders))
	for i, o := range orders {
		ids[i] = o.ID
		numbers[i] = order.PlainNumber(o.Label())
	}
	rows, err := Rows[orderRow](s.tx, `
		SELECT n.id, o.snapshot FROM unnest($1::text[], $2::text[]) n (id, number),
		LATERAL ((SELECT snapshot FROM orders WHERE number = n.number LIMIT $3)
			UNION ALL (SELECT snapshot FROM orders WHERE plain_number = n.number LIMIT $3)) o
		WHERE NOT EXISTS (SELECT FROM orders WHERE id = n.id OFFSET 0)`, Texts(ids), Texts(numbers), MaxCandidates)
	namesakes := map[order.ID][]order.Order{}
	for _, row := range rows {
		namesakes[row.ID] = append(namesakes[row.ID], row.Snapshot)
	}
	return namesakes, err
}

// noteReferences lets a provider's news of a payment find its order.
func (s OrderStore) noteReferences(orders []order.Order) error {
	var references []string
	var ids []order.ID
	for _, o := range orders {
		for _, p := range o.Payments {
			// A mail address finds no provider's payment, and could not be erased from here.
			usable := p.Reference != "" && len(p.Reference) <= order.MaxIDLength && !strings.Contains(p.Reference, "@")
			if usable && o.Source.Via == "" {
				references = append(references, p.Reference)
				ids = append(ids, o.ID)
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return s.tx.Exec(`
		INSERT INTO payment_references (reference, order_id) SELECT * FROM unnest($1::text[], $2::text[]) ORDER BY 1, 2
		ON CONFLICT DO NOTHING`, Texts(references), Texts(ids))
}

// PaidBy finds the orders that have a payment with this reference.
func (s OrderStore) PaidBy(reference string) ([]order.ID, error) {
	return Column[order.ID](s.tx, `
		SELECT order_id FROM payment_references WHERE reference = $1 LIMIT $2`, reference, MaxCandidates)
}

// RecheckPaid asks the executor to compare our refunds on some orders with what their source now says.
func (s DueStore) RecheckPaid(orders []order.ID) error {
	if len(orders) == 0 {
		return nil
	}
	ids, err := Column[ticket.ID](s.tx, `
		SELECT ticket_id FROM unnest($1::text[]) wanted,
		LATERAL (SELECT ticket_id FROM approvals WHERE order_id = wanted AND status = 'approved' OFFSET 0) p`,
		Texts(orders))
	if err != nil {
		return err
	}
	return s.tx.Jobs.Enqueue(ticket.Recheck, ids)
}

// MaxCandidates is how many of a sender's latest orders a run is given, when the ticket names none.
const MaxCandidates = 50

// Candidates finds, for each ticket, the orders that its run may read: the one that it names, if that is
// the sender's, or else the sender's latest. Anyone else's order is never loaded.
func (s OrderStore) Candidates(tickets []ticket.Ticket) (map[ticket.ID][]order.ID, error) {
	var ids, senders, names, numbers []string
	for _, t := range tickets {
		ids = append(ids, string(t.ID))
		senders = append(senders, t.From)
		names = append(names, t.Order)
		numbers = append(numbers, order.BareNumber(t.Order))
	}
	rows, err := Rows[struct {
		Ticket ticket.ID `db:"ticket"`
		Order  order.ID  `db:"id"`
	}](s.tx, `
		SELECT t.ticket, o.id
		FROM unnest($1::text[], $2::text[], $3::text[], $4::text[]) t (ticket, sender, name, number),
		LATERAL ((SELECT id, email FROM orders WHERE t.name <> '' AND id = t.name LIMIT 1)
			UNION ALL (SELECT id, email FROM orders WHERE t.name <> '' AND number = t.number AND id <> t.name LIMIT $5)
			UNION ALL (SELECT id, email FROM orders WHERE t.name = '' AND email = t.sender
				ORDER BY placed_at DESC, id LIMIT $5)) o
		WHERE o.email = t.sender`, Texts(ids), Texts(senders), Texts(names), Texts(numbers), MaxCandidates)
	candidates := make(map[ticket.ID][]order.ID, len(tickets))
	for _, row := range rows {
		candidates[row.Ticket] = append(candidates[row.Ticket], row.Order)
	}
	return candidates, err
}

// Find finds the order that a person means by an id or a number.
func (s OrderStore) Find(name string) (order.ID, error) {
	name = strings.TrimSpace(name)
	ids, err := Column[order.ID](s.tx, `
		SELECT id FROM orders WHERE id = $1 OR number = $2 LIMIT 10`, name, order.BareNumber(name))
	switch {
	case err != nil:
		return "", err
	case slices.Contains(ids, order.ID(name)):
		return order.ID(name), nil
	case len(ids) == 0:
		return "", fault.Invalid.Errorf("There is no order %q. Import it first.", name)
	case len(ids) > 1:
		return "", fault.Invalid.Errorf("Several orders have the number %q. Give its id.", name)
	}
	return ids[0], nil
}

// Named finds, for each id or number, the orders that it may mean. An id means only its own order.
func (s OrderStore) Named(names []string) (map[string][]order.ID, error) {
	numbers := make([]string, len(names))
	for i, name := range names {
		numbers[i] = order.BareNumber(name)
	}
	rows, err := Rows[struct {
		Name   string     `db:"name"`
		Orders []order.ID `db:"orders"`
	}](s.tx, `
		SELECT n.name, coalesce(
			(SELECT ARRAY[id] FROM orders WHERE id = n.name LIMIT 1),
			ARRAY(SELECT id FROM orders WHERE number = n.number LIMIT 2)) AS orders
		FROM unnest($1::text[], $2::text[]) n (name, number)`, Texts(names), Texts(numbers))
	named := make(map[string][]order.ID, len(rows))
	for _, row := range rows {
		named[row.Name] = row.Orders
	}
	return named, err
}
