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
func People(r *Request) error { return peoplePage(r, views.PasswordLink{}) }

func peoplePage(r *Request, link views.PasswordLink) error {
	return r.Answer.Page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		members, err := read.Members(tx)
		return views.People(f, members, link), err
	})
}

// passwordLinkOf is shown only to the browser that asked.
// Without HTTPS the public URL may be just a listening address, so the link uses the request's host.
func passwordLinkOf(r *Request, d accounts.Delivery) views.PasswordLink {
	base := r.DB.PublicURL
	if !r.HTTPS() {
		base = r.Scheme() + "://" + r.Request().Host
	}
	return views.PasswordLink{For: d.To, URL: d.Secret.Link(base)}
}

func deliver(r *Request, d accounts.Delivery, err error) error {
	switch {
	case err != nil || d.Mailed:
		return r.Answer.Finish(err, People, "/people", "The invitation is on its way by mail.")
	case d.Secret == "":
		return r.Answer.FinishChange(settings.Waits, nil, People, "/people")
	}
	return peoplePage(r, passwordLinkOf(r, d))
}

// Invite adds a person, and gets them the link with which they choose a password.
func Invite(r *Request) error {
	roles := fields[gate.Role](r, "role")
	delivery, err := r.Accounts().Invite(r.Ctx(), r.Person, r.Form.Text("email"), r.Form.Text("name"), roles)
	return deliver(r, delivery, err)
}

// PasswordLink gets a person a new link.
func PasswordLink(r *Request) error {
	delivery, err := r.Accounts().PasswordLink(r.Ctx(), r.Person, r.Form.Text("email"))
	return deliver(r, delivery, err)
}

// SaveRoles replaces a person's roles.
func SaveRoles(r *Request) error {
	outcome, err := r.Accounts().SetRoles(r.Ctx(), r.Person, r.Form.Text("email"), fields[gate.Role](r, "role"))
	return r.Answer.FinishChange(outcome, err, People, "/people")
}

// Deactivate shuts a person out at once.
func Deactivate(r *Request) error {
	outcome, err := r.Accounts().Deactivate(r.Ctx(), r.Person, r.Form.Text("email"))
	return r.Answer.FinishChange(outcome, err, People, "/people")
}

// Reactivate gives a person their roles back.
func Reactivate(r *Request) error {
	outcome, err := r.Accounts().Reactivate(r.Ctx(), r.Person, r.Form.Text("email"))
	return r.Answer.FinishChange(outcome, err, People, "/people")
}
