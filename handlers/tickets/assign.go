package tickets

import (
	"time"

	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/calendar"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/seen"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/workflow/desk"
	view "github.com/refundry/refundry/views/tickets"
	"github.com/refundry/refundry/views/ui"
)

// The forms that say who has a ticket, and when.
var (
	Take     = onTicket("It is yours.", take)
	Assign   = onTicket("", assign)
	Snooze   = onTicket("", snooze)
	Unsnooze = onTicket("", unsnooze)
)

// deskAsSeen returns a desk that refuses the ticket if its assignee or snooze changed after the form was drawn.
func deskAsSeen(r *handlers.Request, id ticket.ID) desk.Desk {
	d := r.Desk()
	d.Seen = seen.Version(r.Form.Text(view.AssignmentField(id)))
	return d
}

func take(r *handlers.Request, ref desk.Ref) error { return r.Desk().Take(r.Ctx(), ref.ID) }

func unsnooze(r *handlers.Request, ref desk.Ref) error {
	return deskAsSeen(r, ref.ID).Unsnooze(r.Ctx(), ref.ID)
}

func assign(r *handlers.Request, ref desk.Ref) error {
	switch to := shop.UserID(r.Form.Text("person")); to {
	case "":
		return fault.Invalid.Errorf("Choose whom to assign it to.")
	case read.Nobody:
		return deskAsSeen(r, ref.ID).Assign(r.Ctx(), ref.ID, "")
	default:
		return deskAsSeen(r, ref.ID).Assign(r.Ctx(), ref.ID, to)
	}
}

// snooze reads its time in the zone that the form was drawn in.
func snooze(r *handlers.Request, ref desk.Ref) error {
	var zone calendar.Zone
	if err := zone.UnmarshalText([]byte(r.Form.Text("zone"))); err != nil {
		return err
	}
	until, err := time.ParseInLocation(ui.LocalTime, r.Form.Text("until"), zone.Location())
	if err != nil {
		return fault.Invalid.Errorf("Give the day and time at which it should come back.")
	}
	return deskAsSeen(r, ref.ID).Snooze(r.Ctx(), ref, until)
}
