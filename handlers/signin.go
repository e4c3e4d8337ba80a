package handlers

import (
	"cmp"
	"errors"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/views"
)

// visitor is Accounts for someone whose tries are counted.
func (r *Request) visitor() accounts.Accounts { return accounts.Accounts{DB: r.DB, From: r.RealIP()} }

// SignInPage asks for an address and a password.
func SignInPage(r *Request) error { return signInAgain(nil)(r) }

func signInAgain(refusal error) Handler {
	shops, _ := errors.AsType[accounts.WhichShop](refusal)
	return func(r *Request) error { return r.draw(views.SignIn(r.frame(), r.SSO != nil, shops)) }
}

// SignIn starts a session.
func SignIn(r *Request) error {
	attempt := accounts.Attempt{
		Email:      r.field("email"),
		Password:   r.form().Get("password"),
		Shop:       shop.TenantID(r.field("shop")),
		Remembered: accounts.Mark(r.recall("mark")),
	}
	session, mark, err := r.visitor().SignIn(r.Ctx(), attempt)
	if err == nil {
		r.keep("mark", string(mark))
	}
	return r.enter(session, err, signInAgain(err), r.recall("wanted"))
}

func (r *Request) enter(session accounts.Secret, err error, again Handler, next string) error {
	if err == nil {
		r.keep("id", string(session))
		r.take("wanted")
	}
	return r.finish(err, again, cmp.Or(next, "/"), "")
}

// SignOut ends the session.
func SignOut(r *Request) error {
	if err := r.Accounts().SignOut(r.Ctx(), r.Person, accounts.Secret(r.take("id"))); err != nil {
		return err
	}
	return r.redirect("/sign-in", "")
}

// BeginSSO sends the browser to the operator's OpenID Connect provider. With none there is no such page.
func BeginSSO(r *Request) error {
	if r.SSO == nil {
		return db.ErrNotFound
	}
	provider, flow, err := r.SSO.Begin(r.Ctx(), r.DB.PublicURL)
	r.keep("state", flow.State)
	r.keep("nonce", flow.Nonce)
	r.keep("verifier", flow.Verifier)
	r.keep("shop", r.field("shop")[:min(len(r.field("shop")), order.MaxIDLength)])
	return r.finish(r.logged(err), SignInPage, provider, "")
}

// FinishSSO takes the provider's answer.
func FinishSSO(r *Request) error {
	if r.SSO == nil {
		return db.ErrNotFound
	}
	session, err := r.visitor().SignInThrough(r.Ctx(), r.SSO, accounts.Return{
		Flow: accounts.Flow{State: r.take("state"), Nonce: r.take("nonce"), Verifier: r.take("verifier")},
		Shop: shop.TenantID(r.take("shop")), State: r.field("state"), Code: r.field("code"),
	})
	return r.enter(session, r.logged(err), signInAgain(err), r.recall("wanted"))
}

// logged keeps what the provider said for the operator, and from the page.
func (r *Request) logged(err error) error {
	if !errors.Is(err, accounts.ErrProvider) {
		return err
	}
	r.Log.Warn("single sign-on failed", "error", err)
	return accounts.ErrProvider
}
