package setup

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/ticket"
)

// AddHold records that a capability was switched off over an incident.
func AddHold(tx *db.Tx, capability gate.Capability, incident db.IncidentID) error {
	return tx.Exec(`INSERT INTO holds (capability, incident_id, at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		capability, incident, tx.Now)
}

// RemoveHolds deletes every hold on a capability.
func RemoveHolds(tx *db.Tx, capability gate.Capability) error {
	return tx.Exec(`DELETE FROM holds WHERE capability = $1`, capability)
}

// TurnedAway lists the tickets that need a person because the agent or a capability was switched off.
func TurnedAway(tx *db.Tx) ([]ticket.ID, error) {
	return db.Column[ticket.ID](tx, `
		SELECT id FROM tickets WHERE status = 'needs_person' AND why IN ($1, $2) ORDER BY id`,
		gate.AgentDisabled, gate.SwitchedOff)
}
