package settings

import (
	"context"
	"slices"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/setup"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/ticket"
)

func openIncident(tx *db.Tx, id db.IncidentID) (db.Incident, error) {
	incident, err := tx.Incidents.Get(id)
	if err == nil && !incident.Open() {
		err = fault.Conflict.Errorf("This incident is closed.")
	}
	return incident, err
}

// CloseIncident records what a lead found. One bad release can open hundreds of incidents, so with alike it also closes
// those of the same Maker and breach. An incident stays open while a capability is switched off over it.
func (s Settings) CloseIncident(ctx context.Context, id db.IncidentID, finding string, alike bool) error {
	if finding == "" || len(finding) > ticket.MaxNote {
		return fault.Invalid.Errorf("Say what you found, in at most %d characters.", ticket.MaxNote)
	}
	return s.change(ctx, "incident.closed", leads, func(tx *db.Tx) (string, string, error) {
		incident, err := openIncident(tx, id)
		if err != nil {
			return "", "", err
		}
		closed, err := setup.CloseIncidents(tx, incident, alike, s.By.ID, ticket.Text(finding))
		if err != nil {
			return "", "", err
		}
		if !slices.Contains(closed, id) {
			return "", "", fault.Conflict.Errorf(
				"Something is still switched off over this incident. Switch it back on first.")
		}
		return "", strings.Join(db.Texts(closed), " "), nil
	})
}
