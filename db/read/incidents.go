package read

import (
	"slices"

	"github.com/refundry/refundry/db"
)

// An incident, its id, and what is switched off over one.
type (
	Incident   = db.Incident
	IncidentID = db.IncidentID
	Hold       = db.Hold
)

// Incidents returns a page of the open or the closed incidents, newest first and without their traces.
func Incidents(tx *db.Tx, closed bool, after IncidentID) (rows []Incident, more bool, err error) {
	rows, err = db.Rows[Incident](tx, `
		SELECT id, ticket_id, at, breach, maker, closed_at, finding FROM incidents
		WHERE (closed_at IS NOT NULL) = $1 AND ($2 = '' OR id < $2)
		ORDER BY id DESC LIMIT $3`, closed, after, PageSize+1)
	rows, more = cut(rows, PageSize)
	return rows, more, err
}

// IncidentPage is everything on an incident's page.
type IncidentPage struct {
	Incident
	Holds   []Hold
	HasCase bool
	// Alike counts the other open incidents of the same Maker and breach.
	Alike  int
	People People
}

// IncidentByID loads an incident's page.
func IncidentByID(tx *db.Tx, id IncidentID) (page IncidentPage, err error) {
	if page.Incident, err = tx.Incidents.Get(id); err != nil {
		return page, err
	}
	if page.Holds, err = tx.Incidents.Holds(); err != nil {
		return page, err
	}
	page.Holds = slices.DeleteFunc(page.Holds, func(h Hold) bool { return h.Incident != id })
	page.HasCase, err = db.First(db.Column[bool](tx, `SELECT EXISTS (SELECT FROM regressions WHERE id = $1)`, id))
	if err != nil {
		return page, err
	}
	page.Alike, err = db.First(db.Column[int](tx, `
		SELECT count(*) FROM incidents WHERE closed_at IS NULL AND id <> $1 AND breach = $2 AND maker = $3`,
		id, page.Breach, page.Maker))
	if err != nil {
		return page, err
	}
	page.People, err = AllPeople(tx)
	return page, err
}
