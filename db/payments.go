package db

import (
	"github.com/refundry/refundry/domain/ledger"
	"github.com/refundry/refundry/domain/ticket"
)

// PaymentStore finds the payments that people make by hand, and keeps their lists.
type PaymentStore struct{ tx *Tx }

// ToPay is the condition on steps that wait for someone in finance. New goods are support's to send.
const ToPay = `money AND with_person AND means IS DISTINCT FROM 'goods'`

// Payment is where a step that moves money stands.
type Payment struct {
	Key    string          `db:"key"`
	Ticket ticket.ID       `db:"ticket_id"`
	Action ticket.ActionID `db:"action_id"`
	Step   int             `db:"n"`
}

const selectPayments = `SELECT s.key, s.action_id, s.n, p.ticket_id
	FROM steps s, LATERAL (SELECT ticket_id FROM approvals WHERE id = s.action_id LIMIT 1) p`

// ByKey finds the payments that have these idempotency keys.
func (s PaymentStore) ByKey(keys []string) (map[string]Payment, error) {
	payments, err := Rows[Payment](s.tx, selectPayments+` WHERE s.key = ANY($1)`, Texts(keys))
	byKey := make(map[string]Payment, len(payments))
	for _, payment := range payments {
		byKey[payment.Key] = payment
	}
	return byKey, err
}

// PaidByHandUnder finds a payment of another action that a person recorded under a reference. It may find none.
func (s PaymentStore) PaidByHandUnder(reference string, besides ticket.ActionID) ([]Payment, error) {
	return Rows[Payment](s.tx, selectPayments+`
		WHERE s.money AND s.via = 'person' AND s.reference = $1 AND s.action_id <> $2 LIMIT 1`, reference, besides)
}

// WasBooked reports whether the ledger has ever had a step under a reference.
func (s LedgerStore) WasBooked(action ticket.ActionID, step int, reference string) (bool, error) {
	return First(Column[bool](s.tx,
		`SELECT EXISTS (SELECT FROM ledger WHERE action_id = $1 AND n = $2 AND reference = $3)`,
		action, step, reference))
}

// Rebook reverses a paid step's entry and books it again under another reference, since the ledger is never edited.
// As in the trigger that books a step, a mail address is left out: it could never be erased from there.
func (s LedgerStore) Rebook(action ticket.ActionID, step int, reference string) error {
	return s.tx.Exec(`
		INSERT INTO ledger (tenant, at, kind, action_id, n, amount, currency, means, via, reference)
		SELECT tenant, now_in_the_open_month(tenant), entry.kind, action_id, n,
			entry.amount, currency, means, via, entry.reference
		FROM (SELECT * FROM ledger WHERE action_id = $1 AND n = $2 ORDER BY seq DESC LIMIT 1) booked,
			LATERAL (VALUES
				('reversal', -booked.amount, booked.reference),
				('refund', booked.amount, CASE WHEN $3::text NOT LIKE '%@%' THEN $3::text END)
			) entry (kind, amount, reference)
		WHERE means IS DISTINCT FROM 'goods' ORDER BY entry.amount`, action, step, reference)
}

// PutOnList puts a claimed payment on a list, and takes it off any other.
func (s PaymentStore) PutOnList(list ledger.ListID, action ticket.ActionID, step int) error {
	return s.tx.Exec(`INSERT INTO listed_payments (action_id, n, list, at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (action_id, n, tenant) DO UPDATE SET (list, at) = ($3, $4)`, action, step, list, s.tx.Now)
}

// TakeOffList takes a payment off its list, if it is on one.
func (s PaymentStore) TakeOffList(action ticket.ActionID, step int) error {
	return s.tx.Exec(`DELETE FROM listed_payments WHERE action_id = $1 AND n = $2`, action, step)
}
