package users

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// FirstApprovedBy lists the tickets on which a person gave the first approval, and which wait for the second.
func FirstApprovedBy(tx *db.Tx, id shop.UserID) ([]ticket.ID, error) {
	return db.Column[ticket.ID](tx, `
		SELECT ticket_id FROM approvals WHERE approver = $1 AND status = 'pending' AND first_by = $2`, gate.Finance, id)
}
