package handlers

import (
	"net/http"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/views/ui"
)

// Home sends each role to its own work, and a new shop's admin to its checklist.
func Home(r *Request) error {
	f, err := Read(r, r.Answer.Frame)
	if err != nil {
		return err
	}
	home := "/settings"
	switch is := r.Person.Is; {
	case f.Checklist.Left() > 0:
		home = ui.ChecklistURL
	case is(gate.Support):
		home = "/tickets"
	case is(gate.Finance):
		home = "/approvals"
	case is(gate.Lead) && f.Counts.Tickets > 0:
		home = "/tickets"
	case is(gate.Lead):
		home = "/overview"
	case is(gate.Warehouse) && !is(gate.Admin):
		home = "/receiving"
	}
	return r.Redirect(http.StatusSeeOther, home)
}
