package handlers

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/views"
)

// Capabilities shows the registry, with a switch for each entry.
func Capabilities(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		holds, unread := tx.Holds()
		incident, err := tx.NewestOpenIncident()
		return views.Capabilities(f, holds, incident), cmp.Or(unread, err)
	})
}

// Switch turns a capability off or on.
func Switch(r *Request) error {
	capability, on, flash := r.flip()
	return r.finish(r.settings().Switch(r.Ctx(), capability, on), Capabilities, "/capabilities", flash)
}

// flip reads a switch's form. It states where the switch should end, so that a second click changes nothing.
func (r *Request) flip() (capability gate.Capability, on bool, flash string) {
	if name := r.field("on"); name != "" {
		return gate.Capability(name), true, name + " is on."
	}
	return gate.Capability(r.field("off")), false, r.field("off") + " is off."
}
