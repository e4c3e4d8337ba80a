package handlers

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/views"
)

// Capabilities shows the registry, with a switch for each entry.
func Capabilities(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		holds, err := tx.Incidents.Holds()
		if err != nil {
			return nil, err
		}
		incident, err := tx.Incidents.NewestOpen()
		return views.Capabilities(f, holds, incident), err
	})
}

// Switch turns a capability off or on.
func Switch(r *Request) error {
	switchOff := func(capability gate.Capability) error { return r.settings().Switch(r.Ctx(), capability, false) }
	flash, err := r.flip(switchOff)
	return r.finish(err, Capabilities, "/capabilities", flash)
}

// flip carries out a switch's form. That states where the switch should end, so that a second click changes nothing.
func (r *Request) flip(switchOff func(gate.Capability) error) (flash string, err error) {
	name := r.field("on")
	if name == "" {
		return r.field("off") + " is off.", switchOff(gate.Capability(r.field("off")))
	}
	outcome, err := r.settings().SwitchOn(r.Ctx(), gate.Capability(name))
	if outcome == settings.Waits {
		return outcome.Flash(), err
	}
	return name + " is on.", err
}
