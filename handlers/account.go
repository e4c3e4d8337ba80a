package handlers

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/views"
)

// Account shows a person their own password and tokens.
func Account(r *Request) error { return accountPage(r, views.AccountPage{}) }

func accountPage(r *Request, page views.AccountPage) error {
	page.MinPassword = accounts.MinPassword
	page.TokenDays = accounts.TokenDays
	page.MaxTokenDays = accounts.MaxTokenDays
	return r.Answer.Page(func(tx *db.Tx, f views.Frame) (_ templ.Component, err error) {
		page.Account, err = read.AccountOf(tx, r.Person.ID)
		return views.Account(f, page), err
	})
}

// ChangePassword sets the person's own password.
func ChangePassword(r *Request) error {
	current := r.Form.Values().Get("current")
	password := r.Form.Values().Get("password")
	err := r.Accounts().ChangePassword(r.Ctx(), r.Person, r.Session.ID(), current, password)
	return r.Answer.Finish(err, Account, "/account", "Your password is changed, and you are signed out everywhere else.")
}

// MakeToken shows a new token, this once.
func MakeToken(r *Request) error {
	var token accounts.Secret
	days, err := r.Form.Number("days")
	if err == nil {
		spec := accounts.TokenSpec{Name: r.Form.Text("name"), Scopes: fields[gate.Scope](r, "scope"), Days: days}
		token, err = r.Accounts().MakeToken(r.Ctx(), r.Person, r.Session.ID(), spec)
	}
	if err != nil {
		return r.Answer.Finish(err, Account, "", "")
	}
	return accountPage(r, views.AccountPage{NewToken: string(token)})
}

// RevokeToken ends one of the person's own tokens.
func RevokeToken(r *Request) error {
	if r.Part("token") == "" {
		return db.ErrNotFound
	}
	err := r.Accounts().RevokeOwnToken(r.Ctx(), r.Person, db.TokenID(r.Part("token")))
	return r.Answer.Finish(err, Account, "/account", "The token is revoked.")
}

// CollectLink shows a password link that the person confirmed, this once.
func CollectLink(r *Request) error {
	delivery, err := r.Accounts().CollectLink(r.Ctx(), r.Person, shop.UserID(r.Part("person")))
	if err != nil {
		return r.Answer.Finish(err, Account, "", "")
	}
	return accountPage(r, views.AccountPage{Link: passwordLinkOf(r, delivery)})
}
