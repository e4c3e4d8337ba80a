package handlers

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/views"
)

func (r *Request) incidentID() db.IncidentID { return db.IncidentID(r.Part("id")) }

// Incidents lists the open incidents, or the closed ones.
func Incidents(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		closed := r.field("show") == "closed"
		rows, more, err := read.Incidents(tx, closed, db.IncidentID(r.field("after")))
		return views.Incidents(f, rows, closed, more), err
	})
}

// Incident shows an incident with its trace, and the steps back to normal.
func Incident(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		page, err := read.IncidentByID(tx, r.incidentID())
		return views.Incident(f, page), err
	})
}

func (r *Request) finishIncident(err error, flash string) error {
	return r.finish(err, Incident, views.IncidentURL(r.incidentID()), flash)
}

// SwitchOverIncident turns a capability off over the incident, or back on.
func SwitchOverIncident(r *Request) error {
	flash, err := r.flip(func(capability gate.Capability) error {
		return r.settings().SwitchOffOver(r.Ctx(), capability, r.incidentID())
	})
	return r.finishIncident(err, flash)
}

// KeepIncident adds the incident's case to the gate.
func KeepIncident(r *Request) error {
	return r.finishIncident(r.lead().KeepIncident(r.Ctx(), r.incidentID()), "The case is now part of the gate.")
}

// CloseIncident records what the lead found.
func CloseIncident(r *Request) error {
	err := r.settings().CloseIncident(r.Ctx(), r.incidentID(), r.field("finding"), r.ticked("alike"))
	return r.finishIncident(err, "The incident is closed.")
}
