package setup

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/auto"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// AddRule stores a signed standing rule.
func AddRule(tx *db.Tx, rule *auto.Rule, by shop.UserID) error {
	return tx.Exec(`INSERT INTO rules (id, terms, signed_by, signed_at) VALUES ($1, $2, $3, $4)`,
		rule.ID, db.JSON(rule.Terms), by, tx.Now)
}

// EndRule ends the rule that stands, if there is one.
func EndRule(tx *db.Tx, by shop.UserID) error {
	return tx.Exec(`UPDATE rules SET (ended_by, ended_at) = ($1, $2) WHERE ended_at IS NULL`, by, tx.Now)
}

// FaultRule suspends the rule that stands, and records the ticket whose refund was wrong.
func FaultRule(tx *db.Tx, id ticket.ID) error {
	return tx.Exec(`UPDATE rules SET faulted_on = $1 WHERE ended_at IS NULL`, id)
}

// TicketOfReview finds the ticket of a refund that was sampled for review.
func TicketOfReview(tx *db.Tx, action ticket.ActionID) (ticket.ID, error) {
	return db.First(db.Column[ticket.ID](tx, `SELECT ticket_id FROM reviews WHERE action_id = $1`,
		ticket.Text(string(action))))
}

// RecordReview stores the verdict on a sampled refund. It reports false if the refund has one already.
func RecordReview(tx *db.Tx, action ticket.ActionID, sound bool, by shop.UserID) (bool, error) {
	updated, err := db.Column[ticket.ID](tx, `
		UPDATE reviews SET (sound, reviewed_by, reviewed_at) = ($2, $3, $4)
		WHERE action_id = $1 AND sound IS NULL RETURNING ticket_id`, action, sound, by, tx.Now)
	return len(updated) > 0, err
}
