package handlers

import (
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/views"
)

// ForgotPage asks for the address of someone who has forgotten their password.
func ForgotPage(r *Request) error { return r.draw(views.Forgot(r.frame(), r.takeFlash())) }

// Forgot mails them a link, if it may.
func Forgot(r *Request) error {
	err := r.visitor().Forgot(r.Ctx(), r.field("email"))
	const flash = "If that address works here, and its shop sends mail, a letter is on its way. " +
		"If none comes, ask an admin for a password link."
	return r.finish(err, ForgotPage, "/forgot", flash)
}

// WelcomePage asks an invited person for a password.
func WelcomePage(r *Request) error { return r.draw(views.Welcome(r.frame(), accounts.MinPassword)) }

// Welcome sets that password.
func Welcome(r *Request) error {
	session, err := r.visitor().Accept(r.Ctx(), accounts.Secret(r.Part("code")), r.form().Get("password"))
	return r.enter(session, err, WelcomePage, "/")
}
