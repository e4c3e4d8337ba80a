package read

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// Checklist is how far a new shop has come. Nothing in it is ticked by hand.
type Checklist struct {
	// Shown is false for a shop that is not new, and for anyone but its admins.
	Shown bool `db:"shown"`
	// Tickets have come, and one is Matched once it has found its order.
	Tickets bool `db:"tickets"`
	Matched bool `db:"matched"`
	// Draft is a ticket with a draft that the Checker passed, if there is one.
	Draft ticket.ID `db:"draft"`
	// Finance is whether an admin has a colleague in finance.
	Finance bool `db:"finance"`
	// ModeWaits is whether a change of mode waits for a second person.
	ModeWaits bool `db:"mode_waits"`
	// The shop has a Policy, allows SelfApproval, and is Live once it has left draft-only mode.
	Policy, SelfApproval, Live bool
}

// Approves reports whether someone could approve an edited refund.
func (c Checklist) Approves() bool { return c.Finance || c.SelfApproval }

// Left counts the steps that are not done.
func (c Checklist) Left() (left int) {
	for _, done := range []bool{c.Matched, c.Policy, c.Draft != "", c.Approves(), c.Live} {
		if c.Shown && !done {
			left++
		}
	}
	return left
}

// checklistSample is how many of each status's newest tickets are looked at, so that the cost is the same in any shop.
const checklistSample = 200

// ChecklistFor asks the database only for an admin of a shop that still has its checklist.
func ChecklistFor(tx *db.Tx, p shop.Person) (Checklist, error) {
	if !tx.Tenant.Settings.Checklist || !p.Is(gate.Admin) {
		return Checklist{}, nil
	}
	c, err := db.First(db.Rows[Checklist](tx, `
		WITH newest AS (SELECT t.* FROM unnest($1::text[]) s, LATERAL (
			SELECT id, status, order_id, received_at FROM tickets WHERE status = s
			ORDER BY received_at DESC, id DESC LIMIT $2) t)
		SELECT true AS shown, EXISTS (SELECT FROM newest) AS tickets,
			EXISTS (SELECT FROM newest WHERE order_id IS NOT NULL) AS matched,
			coalesce((SELECT id FROM newest n
				WHERE status = 'drafted'
					OR (SELECT true FROM approvals WHERE ticket_id = n.id AND approver = 'finance' LIMIT 1)
				ORDER BY received_at DESC, id LIMIT 1), '') AS draft,
			EXISTS (SELECT FROM users f, users a WHERE (f.tenant, a.tenant) = ($3, $3) AND f.id <> a.id
				AND 'finance' = ANY(f.roles) AND 'admin' = ANY(a.roles)) AS finance,
			EXISTS (SELECT FROM loosenings
				WHERE control = 'settings.mode' AND status = 'waiting' AND expires_at > $4) AS mode_waits`,
		db.Texts(ticket.Statuses), checklistSample, tx.Tenant.ID, tx.Now))
	c.Policy = tx.Tenant.Policy != ""
	c.SelfApproval = len(tx.Tenant.Settings.SelfApproval) > 0
	c.Live = tx.Tenant.Mode != gate.DraftOnly
	return c, err
}
