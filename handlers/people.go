package handlers

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/views"
)

// People shows who works at the shop.
func People(r *Request) error { return r.peoplePage(views.PasswordLink{}) }

func (r *Request) peoplePage(link views.PasswordLink) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		members, err := read.Members(tx)
		return views.People(f, members, link), err
	})
}

// passwordLink is shown only to the browser that asked.
// Without HTTPS the public URL may be just a listening address, so the link uses the request's host.
func (r *Request) passwordLink(d accounts.Delivery) views.PasswordLink {
	base := r.DB.PublicURL
	if !r.HTTPS() {
		base = r.Scheme() + "://" + r.Request().Host
	}
	return views.PasswordLink{For: d.To, URL: d.Secret.Link(base)}
}

func (r *Request) deliver(d accounts.Delivery, err error) error {
	switch {
	case err != nil || d.Mailed:
		return r.finish(err, People, "/people", "The invitation is on its way by mail.")
	case d.Secret == "":
		return r.finishChange(settings.Waits, nil, People, "/people")
	}
	return r.peoplePage(r.passwordLink(d))
}

// Invite adds a person, and gets them the link with which they choose a password.
func Invite(r *Request) error {
	roles := fields[gate.Role](r, "role")
	return r.deliver(r.Accounts().Invite(r.Ctx(), r.Person, r.field("email"), r.field("name"), roles))
}

// PasswordLink gets a person a new link.
func PasswordLink(r *Request) error {
	return r.deliver(r.Accounts().PasswordLink(r.Ctx(), r.Person, r.field("email")))
}

func (r *Request) rolesChanged(outcome settings.Outcome, err error) error {
	return r.finishChange(outcome, err, People, "/people")
}

// SaveRoles replaces a person's roles.
func SaveRoles(r *Request) error {
	return r.rolesChanged(r.Accounts().SetRoles(r.Ctx(), r.Person, r.field("email"), fields[gate.Role](r, "role")))
}

// Deactivate shuts a person out at once.
func Deactivate(r *Request) error {
	return r.rolesChanged(r.Accounts().Deactivate(r.Ctx(), r.Person, r.field("email")))
}

// Reactivate gives a person their roles back.
func Reactivate(r *Request) error {
	return r.rolesChanged(r.Accounts().Reactivate(r.Ctx(), r.Person, r.field("email")))
}
