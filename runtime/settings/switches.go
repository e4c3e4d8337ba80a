package settings

import (
	"context"
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/fault"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

// Switchers may turn a capability off and on.
var Switchers = []gate.Role{gate.Lead, gate.Admin}

// Switch turns a capability on or off. Every process sees it in its next transaction.
// Stopping the agent or its drafts while an incident is open counts as done over the newest one.
func (s Settings) Switch(ctx context.Context, capability gate.Capability, on bool) error {
	return s.flip(ctx, capability, on, func(tx *db.Tx) error {
		switch {
		case on:
			return release(tx, capability)
		case capability.Effect() != gate.Draft || tx.Tenant.Off(capability):
			return nil
		}
		incident, err := tx.NewestOpenIncident()
		if err != nil || incident == "" {
			return err
		}
		return hold(tx, capability, incident)
	})
}

// SwitchOffOver turns a capability off until the incident has its regression case and the gate has passed.
func (s Settings) SwitchOffOver(ctx context.Context, capability gate.Capability, id db.IncidentID) error {
	return s.flip(ctx, capability, false, func(tx *db.Tx) error {
		if _, err := openIncident(tx, id); err != nil {
			return err
		}
		return hold(tx, capability, id)
	})
}

func (s Settings) flip(ctx context.Context, capability gate.Capability, on bool, first func(*db.Tx) error) error {
	names := make([]gate.Capability, len(gate.Registry))
	for i, entry := range gate.Registry {
		names[i] = entry.Name
	}
	if err := refund.OneOf("capability", capability, names); err != nil {
		return err
	}
	return s.change(ctx, "capability.switched", Switchers, func(tx *db.Tx) (string, string, error) {
		if err := first(tx); err != nil {
			return "", "", err
		}
		wasOff := tx.Tenant.Off(capability)
		before, after, err := saveTenant(tx, func(t *ticket.Tenant) {
			if t.Disabled = slices.DeleteFunc(t.Disabled, func(c gate.Capability) bool { return c == capability }); !on {
				t.Disabled = append(t.Disabled, capability)
			}
		})
		if effect := capability.Effect(); err == nil && on && wasOff && (effect == gate.Draft || effect == gate.Read) {
			err = rerunTurnedAway(tx)
		}
		return before, after, err
	})
}

func hold(tx *db.Tx, capability gate.Capability, incident db.IncidentID) error {
	return tx.Exec(`INSERT INTO holds (capability, incident_id, at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, capability, incident, tx.Now)
}

func release(tx *db.Tx, capability gate.Capability) error {
	holds, err := tx.Holds()
	if err != nil {
		return err
	}
	for _, h := range holds {
		if h.Capability == capability && h.Lacks() != "" {
			return fault.New(fault.Conflict, "%s stays off, because it was switched off over incident %s. %s", capability, h.Incident, h.Lacks())
		}
	}
	return tx.Exec(`DELETE FROM holds WHERE capability = $1`, capability)
}

const rerunBatch = 500

// rerunTurnedAway gives the agent back the tickets that a switch sent to people, and that nobody has moved on.
func rerunTurnedAway(tx *db.Tx) error {
	if tx.Tenant.Off(gate.Agent) {
		return nil
	}
	ids, err := db.Column[ticket.ID](tx, `SELECT id FROM tickets WHERE status = 'needs_person' AND why IN ($1, $2) ORDER BY id`, gate.AgentDisabled, gate.SwitchedOff)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, rerunBatch) {
		work, err := tx.Load(db.ForUpdate, batch)
		if err != nil {
			return err
		}
		for _, r := range work.Records {
			if why := gate.Reason(r.Why); why == gate.AgentDisabled || why == gate.SwitchedOff {
				_ = r.Rerun(ticket.TheRuntime) // one that may not run again stays with its person
			}
		}
		if err := work.Save(); err != nil {
			return err
		}
	}
	return nil
}
