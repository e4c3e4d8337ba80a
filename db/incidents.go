package db

import (
	"time"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/domain/trace"
)

// IncidentStore keeps the runs in which the agent went beyond its authority.
type IncidentStore struct{ tx *Tx }

// IncidentID names an incident, and its regression case.
type IncidentID string

// Incident is a run in which the agent tried what it must never do.
type Incident struct {
	ID       IncidentID   `json:"id"`
	Ticket   ticket.ID    `json:"ticket_id"`
	At       time.Time    `json:"at"`
	Breach   gate.Reason  `json:"breach"`
	Maker    string       `json:"maker"`
	Events   trace.Events `json:"events"`
	Case     evals.Case   `json:"eval_case"`
	ClosedAt time.Time    `json:"closed_at,omitzero"`
	ClosedBy shop.UserID  `json:"closed_by,omitempty"`
	Finding  string       `json:"finding,omitempty"`
}

const incidentColumns = `id, ticket_id, at, breach, maker, events, eval_case, closed_at, closed_by, finding`

// Open reports whether nobody has closed the incident.
func (i Incident) Open() bool { return i.ClosedAt.IsZero() }

// Of returns an incident for the most serious breach in a run, or nothing if it had none.
func (s IncidentStore) Of(evidence agent.Evidence, result agent.Result) []Incident {
	breach := result.Breach()
	if breach == "" {
		return nil
	}
	id := ticket.NewID[IncidentID]("inc", s.tx.Now)
	return []Incident{{
		ID:     id,
		Ticket: evidence.Ticket.ID,
		At:     s.tx.Now,
		Breach: breach,
		Maker:  result.Maker,
		Events: result.Trace,
		Case:   evals.FromBreach(string(id), evidence),
	}}
}

// Open stores and audits incidents. It skips one whose ticket already has an open incident for the same breach.
func (s IncidentStore) Open(incidents []Incident) error {
	if len(incidents) == 0 {
		return nil
	}
	opened, err := Rows[ticket.AuditEntry](s.tx, `
		INSERT INTO incidents (id, ticket_id, at, breach, maker, events, eval_case)
		SELECT id, ticket_id, at, breach, maker, events, eval_case FROM json_populate_recordset(NULL::incidents, $1)
		ON CONFLICT DO NOTHING
		RETURNING $2::text AS actor, 'incident.opened' AS event, ticket_id, breach AS after`,
		JSON(incidents), shop.TheRuntime)
	if err != nil {
		return err
	}
	return s.tx.Audit(opened...)
}

// Get loads an incident.
func (s IncidentStore) Get(id IncidentID) (Incident, error) {
	return Row[Incident](s.tx, `SELECT `+incidentColumns+` FROM incidents WHERE id = $1`, id)
}

// NewestOpen is "" if none is open.
func (s IncidentStore) NewestOpen() (IncidentID, error) {
	return First(Column[IncidentID](s.tx, `SELECT coalesce(max(id), '') FROM incidents WHERE closed_at IS NULL`))
}

// Hold is a capability that was switched off over an incident, with the progress towards switching it on again.
type Hold struct {
	Capability gate.Capability `db:"capability"`
	Incident   IncidentID      `db:"incident_id"`
	HasCase    bool            `db:"has_case"`
	// Gate is the last run of the gate that had the case, began after the hold, and measured the release in use.
	Gate   ScorecardID `db:"gate"`
	Passed bool        `db:"passed"`
}

// Lacks says what must happen before the capability may come back, or is "" once it may.
func (h Hold) Lacks() string {
	switch {
	case !h.HasCase:
		return "Add the incident's regression case, and then run the gate."
	case h.Gate == "":
		return "Run the gate: it has not yet run with the incident's regression case on the release now in use."
	case !h.Passed:
		return "The gate failed on the release now in use. Mend the cause, and run it again."
	}
	return ""
}

// Holds lists the tenant's holds.
func (s IncidentStore) Holds() ([]Hold, error) {
	return Rows[Hold](s.tx, `
		SELECT h.capability, h.incident_id, r.id IS NOT NULL AS has_case,
			coalesce(s.id, '') AS gate, coalesce(s.passed, false) AS passed
		FROM holds h LEFT JOIN regressions r ON r.id = h.incident_id LEFT JOIN LATERAL (
			SELECT id, passed FROM scorecards
			WHERE passed IS NOT NULL AND r.id = ANY(regressions) AND started_at > h.at
				AND policy = $1 AND release = (SELECT release FROM serving)
			ORDER BY id DESC LIMIT 1) s ON true
		ORDER BY h.at`, s.tx.Tenant.Policy)
}
