package db

import (
	"slices"

	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/ticket"
)

// DifferenceStore compares our refunds with their providers' records.
type DifferenceStore struct{ tx *Tx }

// Compared is an order with those of its differences that finance has not accepted.
type Compared struct {
	*ticket.Order
	Open []ticket.Difference
}

type (
	acceptedRow struct {
		Order order.ID `db:"order_id"`
		Key   string   `db:"key"`
	}
	unreconciledRow struct {
		Order order.ID        `json:"order_id"`
		Kind  ticket.Mismatch `json:"kind"`
	}
)

// Compare loads orders, in the order given, and compares each with its provider's record.
func (s DifferenceStore) Compare(locking Locking, ids []order.ID) ([]Compared, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	work, err := s.tx.Tickets.Complete(locking, nil, ids...)
	if err != nil {
		return nil, err
	}
	rows, err := Rows[acceptedRow](s.tx,
		`SELECT order_id, key FROM accepted_differences WHERE order_id = ANY($1)`, Texts(ids))
	accepted := make(map[acceptedRow]bool, len(rows))
	for _, row := range rows {
		accepted[row] = true
	}
	var compared []Compared
	for _, id := range ids {
		if order := work.Orders[id]; order != nil {
			isAccepted := func(d ticket.Difference) bool { return accepted[acceptedRow{id, d.Key()}] }
			open := slices.DeleteFunc(order.Differences(), isAccepted)
			compared = append(compared, Compared{order, open})
		}
	}
	return compared, err
}

// Reconcile looks at up to limit orders that have changed, notes which have differences, and says how many it took.
func (s DifferenceStore) Reconcile(limit int) (int, error) {
	if mine, err := s.tx.tryLock(reconciling); !mine {
		return 0, err
	}
	taken, err := Column[order.ID](s.tx, `
		DELETE FROM to_reconcile WHERE seq = ANY (ARRAY(SELECT seq FROM to_reconcile ORDER BY seq LIMIT $1))
		RETURNING order_id`, limit)
	if err != nil || len(taken) == 0 {
		return 0, err
	}
	ids := slices.Compact(slices.Sorted(slices.Values(taken)))
	compared, err := s.Compare(ForReading, ids)
	if err != nil {
		return len(taken), err
	}
	var rows []unreconciledRow
	for _, order := range compared {
		for _, d := range order.Open {
			rows = append(rows, unreconciledRow{order.Snapshot.ID, d.Kind})
		}
	}
	err = s.tx.Exec(`DELETE FROM unreconciled WHERE kind = ANY($1) AND order_id = ANY($2)`,
		Texts(ticket.Mismatches), Texts(ids))
	if err != nil {
		return len(taken), err
	}
	return len(taken), write(s.tx, `
		INSERT INTO unreconciled (kind, order_id)
		SELECT DISTINCT kind, order_id FROM json_populate_recordset(NULL::unreconciled, $1)`, rows)
}

// Accept stores the keys of the differences that finance lets stand, and has the order compared again.
func (s DifferenceStore) Accept(order order.ID, keys []string) error {
	return s.tx.Exec(`
		WITH again AS (INSERT INTO to_reconcile (order_id) VALUES ($1))
		INSERT INTO accepted_differences (order_id, key) SELECT DISTINCT $1, unnest($2::text[])`, order, Texts(keys))
}
