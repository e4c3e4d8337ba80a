package db

import (
	"github.com/refundry/refundry/domain/order"
)

// AcceptDifferences stores the keys of the differences that finance lets stand, and has the order compared again.
func AcceptDifferences(tx *Tx, order order.ID, keys []string) error {
	return tx.Exec(`
		WITH again AS (INSERT INTO to_reconcile (order_id) VALUES ($1))
		INSERT INTO accepted_differences (order_id, key) SELECT DISTINCT $1, unnest($2::text[])`, order, Texts(keys))
}
