package db

import (
	"slices"
	"strings"
	"time"

	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/refund"
	"github.com/refundry/refundry/domain/ticket"
)

type orderRow struct {
	ID       refund.OrderID `json:"id"`
	Number   string         `json:"number"`
	Email    string         `json:"email"`
	PlacedAt time.Time      `json:"placed_at"`
	Snapshot refund.Order   `json:"snapshot"`
	Facts    refund.Facts   `json:"facts,omitzero"`
}

func rowOf(o refund.Order) orderRow {
	return orderRow{
		ID:       o.ID,
		Number:   refund.BareNumber(o.Label()),
		Email:    o.Customer.Email,
		PlacedAt: o.PlacedAt,
		Snapshot: o,
	}
}

// InsertOrders stores the orders that are new, and returns their ids.
func (tx *Tx) InsertOrders(orders []refund.Order) ([]refund.OrderID, error) {
	if tx.Tenant.Began.IsZero() {
		tx.Tenant.Began = tx.Now
		err := tx.Exec(`UPDATE tenants SET began = $2 WHERE id = $1 AND began IS NULL`, tx.Tenant.ID, tx.Now)
		if err != nil {
			return nil, err
		}
	}
	rows := make([]orderRow, len(orders))
	for i, order := range orders {
		rows[i] = rowOf(order)
		rows[i].Facts = ticket.FirstFacts(order, tx.Tenant.Began, tx.Now)
	}
	if err := tx.noteLabels(orders); err != nil {
		return nil, err
	}
	if err := tx.noteReferences(orders); err != nil {
		return nil, err
	}
	return Column[refund.OrderID](tx, `
		INSERT INTO orders (id, number, email, placed_at, snapshot, facts, imported_at)
		SELECT id, number, email, placed_at, snapshot, coalesce(facts, '{}'), $2
		FROM json_populate_recordset(NULL::orders, $1) ORDER BY id
		ON CONFLICT DO NOTHING RETURNING id`, JSON(rows), tx.Now)
}

// UpdateOrders replaces snapshots, and notes that they were imported now.
func (tx *Tx) UpdateOrders(orders []refund.Order) error {
	rows, ids := make([]orderRow, len(orders)), make([]refund.OrderID, len(orders))
	for i, order := range orders {
		rows[i], ids[i] = rowOf(order), order.ID
	}
	return write(tx, `
		UPDATE orders o SET (number, email, placed_at, snapshot, imported_at) =
			(n.number, n.email, n.placed_at, n.snapshot, $3)
		FROM json_populate_recordset(NULL::orders, $1) n WHERE o.id = n.id AND o.id = ANY($2)`,
		rows, Texts(ids), tx.Now)
}

// CorrectSnapshot replaces a snapshot that a person has corrected. That is no import, so its time stays.
func (tx *Tx) CorrectSnapshot(order refund.Order) error {
	return tx.Exec(`UPDATE orders SET snapshot = $2 WHERE id = $1`, order.ID, JSON(order))
}

// Namesakes finds, for each order whose id is not stored, the snapshots that have its number, however written.
func (tx *Tx) Namesakes(orders []refund.Order) (map[refund.OrderID][]refund.Order, error) {
	ids, numbers := make([]refund.OrderID, len(orders)), make([]string, len(orders))
	for i, order := range orders {
		ids[i] = order.ID
		numbers[i] = refund.PlainNumber(order.Label())
	}
	rows, err := Documents[orderRow](tx, `
		SELECT json_build_object('id', n.id, 'snapshot', o.snapshot) FROM unnest($1::text[], $2::text[]) n (id, number),
		LATERAL ((SELECT snapshot FROM orders WHERE number = n.number LIMIT $3)
			UNION ALL (SELECT snapshot FROM orders WHERE plain_number = n.number LIMIT $3)) o
		WHERE NOT EXISTS (SELECT FROM orders WHERE id = n.id OFFSET 0)`, Texts(ids), Texts(numbers), MaxCandidates)
	namesakes := map[refund.OrderID][]refund.Order{}
	for _, row := range rows {
		namesakes[row.ID] = append(namesakes[row.ID], row.Snapshot)
	}
	return namesakes, err
}

// noteReferences lets a provider's news of a payment find its order.
func (tx *Tx) noteReferences(orders []refund.Order) error {
	var references []string
	var ids []refund.OrderID
	for _, order := range orders {
		for _, p := range order.Payments {
			// A mail address finds no provider's payment, and could not be erased from here.
			usable := p.Reference != "" && len(p.Reference) <= refund.MaxIDLength && !strings.Contains(p.Reference, "@")
			if usable && order.Source.Via == "" {
				references = append(references, p.Reference)
				ids = append(ids, order.ID)
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return tx.Exec(`
		INSERT INTO payment_references (reference, order_id) SELECT * FROM unnest($1::text[], $2::text[]) ORDER BY 1, 2
		ON CONFLICT DO NOTHING`, Texts(references), Texts(ids))
}

// OrdersPaidBy finds the orders that have a payment with this reference.
func (tx *Tx) OrdersPaidBy(reference string) ([]refund.OrderID, error) {
	return Column[refund.OrderID](tx, `
		SELECT order_id FROM payment_references WHERE reference = $1 LIMIT $2`, reference, MaxCandidates)
}

// RecheckPaid asks the executor to compare our refunds on some orders with what their source now says.
func (tx *Tx) RecheckPaid(orders []refund.OrderID) error {
	if len(orders) == 0 {
		return nil
	}
	ids, err := Column[ticket.ID](tx, `
		SELECT ticket_id FROM unnest($1::text[]) wanted,
		LATERAL (SELECT ticket_id FROM approvals WHERE order_id = wanted AND status = 'approved' OFFSET 0) p`,
		Texts(orders))
	if err != nil {
		return err
	}
	return tx.Enqueue(ticket.Recheck, ids)
}

// MaxCandidates is how many of a sender's latest orders a run is given, when the ticket names none.
const MaxCandidates = 50

// Candidates finds, for each ticket, the orders that its run may read: the one that it names, if that is
// the sender's, or else the sender's latest. Anyone else's order is never loaded.
func (tx *Tx) Candidates(tickets []ticket.Ticket) (map[ticket.ID][]refund.OrderID, error) {
	var ids, senders, names, numbers []string
	for _, t := range tickets {
		ids = append(ids, string(t.ID))
		senders = append(senders, t.From)
		names = append(names, t.Order)
		numbers = append(numbers, refund.BareNumber(t.Order))
	}
	rows, err := Rows[struct {
		Ticket ticket.ID      `db:"ticket"`
		Order  refund.OrderID `db:"id"`
	}](tx, `
		SELECT t.ticket, o.id
		FROM unnest($1::text[], $2::text[], $3::text[], $4::text[]) t (ticket, sender, name, number),
		LATERAL ((SELECT id, email FROM orders WHERE t.name <> '' AND id = t.name LIMIT 1)
			UNION ALL (SELECT id, email FROM orders WHERE t.name <> '' AND number = t.number AND id <> t.name LIMIT $5)
			UNION ALL (SELECT id, email FROM orders WHERE t.name = '' AND email = t.sender
				ORDER BY placed_at DESC, id LIMIT $5)) o
		WHERE o.email = t.sender`, Texts(ids), Texts(senders), Texts(names), Texts(numbers), MaxCandidates)
	candidates := make(map[ticket.ID][]refund.OrderID, len(tickets))
	for _, row := range rows {
		candidates[row.Ticket] = append(candidates[row.Ticket], row.Order)
	}
	return candidates, err
}

// FindOrder finds the order that a person means by an id or a number.
func (tx *Tx) FindOrder(name string) (refund.OrderID, error) {
	name = strings.TrimSpace(name)
	ids, err := Column[refund.OrderID](tx, `
		SELECT id FROM orders WHERE id = $1 OR number = $2 LIMIT 10`, name, refund.BareNumber(name))
	switch {
	case err != nil:
		return "", err
	case slices.Contains(ids, refund.OrderID(name)):
		return refund.OrderID(name), nil
	case len(ids) == 0:
		return "", fault.Invalid.Errorf("There is no order %q. Import it first.", name)
	case len(ids) > 1:
		return "", fault.Invalid.Errorf("Several orders have the number %q. Give its id.", name)
	}
	return ids[0], nil
}
