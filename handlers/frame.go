package handlers

import (
	"path"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/views"
)

// framed is the frame with all that the menu shows.
func (r *Request) framed(tx *db.Tx) (frame views.Frame, err error) {
	frame = r.frame()
	frame.Tenant, frame.Now = tx.Tenant, tx.Now
	if frame.Counts, err = read.CountsFor(tx, r.Person); err != nil {
		return frame, err
	}
	frame.Checklist, err = read.ChecklistFor(tx, r.Person)
	return frame, err
}

// zone is the one that static/live.js has noted, or nil.
func (r *Request) zone() *time.Location {
	var zone calendar.Zone
	cookie, err := r.Cookie("refundry-zone")
	// Zones are kept by name, and a path has endless spellings.
	if err != nil || cookie.Value != path.Clean(cookie.Value) || zone.UnmarshalText([]byte(cookie.Value)) != nil {
		return nil
	}
	return zone.Location()
}

// Pulse answers an open page with the menu's counts as they are now.
func Pulse(r *Request) error {
	frame, err := Read(r, r.framed)
	if err != nil {
		return err
	}
	return r.draw(views.Pulse(frame))
}
