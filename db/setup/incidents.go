package setup

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
)

// CloseIncidents closes an incident and, with alike, those of its breach and maker. It skips any that has a hold.
func CloseIncidents(
	tx *db.Tx, incident db.Incident, alike bool, by shop.UserID, finding string,
) (closed []db.IncidentID, _ error) {
	return db.Column[db.IncidentID](tx, `
		UPDATE incidents SET closed_at = $1, closed_by = $2, finding = $3
		WHERE closed_at IS NULL AND (id = $4 OR $5 AND breach = $6 AND maker = $7)
			AND id NOT IN (SELECT incident_id FROM holds)
		RETURNING id`, tx.Now, by, finding, incident.ID, alike, incident.Breach, incident.Maker)
}
