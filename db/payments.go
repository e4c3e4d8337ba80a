package db

import (
	"github.com/refundry/refundry/runtime/ledger"
	"github.com/refundry/refundry/runtime/ticket"
)

// Payment is where a step that moves money stands.
type Payment struct {
	Key    string          `db:"key"`
	Ticket ticket.ID       `db:"ticket_id"`
	Action ticket.ActionID `db:"action_id"`
	Step   int             `db:"n"`
}

const selectPayments = `SELECT s.key, s.action_id, s.n, p.ticket_id
	FROM steps s, LATERAL (SELECT ticket_id FROM approvals WHERE id = s.action_id LIMIT 1) p`

// PaymentsByKey finds the payments that have these idempotency keys.
func (tx *Tx) PaymentsByKey(keys []string) (map[string]Payment, error) {
	payments, err := Rows[Payment](tx, selectPayments+` WHERE s.key = ANY($1)`, Texts(keys))
	byKey := make(map[string]Payment, len(payments))
	for _, payment := range payments {
		byKey[payment.Key] = payment
	}
	return byKey, err
}

// PaidByHandUnder finds a payment of another action that a person recorded under a reference. It may find none.
func (tx *Tx) PaidByHandUnder(reference string, besides ticket.ActionID) ([]Payment, error) {
	return Rows[Payment](tx, selectPayments+`
		WHERE s.money AND s.via = 'person' AND s.reference = $1 AND s.action_id <> $2 LIMIT 1`, reference, besides)
}

// WasBooked reports whether the ledger has ever had a step under a reference.
func (tx *Tx) WasBooked(action ticket.ActionID, step int, reference string) (bool, error) {
	return First(Column[bool](tx,
		`SELECT EXISTS (SELECT FROM ledger WHERE action_id = $1 AND n = $2 AND reference = $3)`, action, step, reference))
}

// PutOnList puts a claimed payment on a list, and takes it off any other.
func (tx *Tx) PutOnList(list ledger.ListID, action ticket.ActionID, step int) error {
	return tx.Exec(`INSERT INTO listed_payments (action_id, n, list, at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (action_id, n, tenant) DO UPDATE SET (list, at) = ($3, $4)`, action, step, list, tx.Now)
}

// TakeOffList takes a payment off its list, if it is on one.
func (tx *Tx) TakeOffList(action ticket.ActionID, step int) error {
	return tx.Exec(`DELETE FROM listed_payments WHERE action_id = $1 AND n = $2`, action, step)
}
