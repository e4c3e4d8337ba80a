package handlers

import (
	"net/http"

	"github.com/gorilla/sessions"

	"github.com/refundry/refundry/runtime/accounts"
)

// session is the cookie. It holds the id of a revocable row, and a message for the next page.
func (r *Request) session() *sessions.Session {
	name := "refundry"
	if r.Demo {
		name = "refundry-demo" // cookies ignore the port, and the demo must not sign anyone out of the real desk
	}
	session, _ := r.Sessions.Get(r.Request(), name) // a cookie that does not verify is an empty session
	session.Options.Secure = r.Scheme() == "https"
	return session
}

// SessionID is the secret in the cookie, or "".
func (r *Request) SessionID() accounts.Secret {
	id, _ := r.session().Values["id"].(string)
	return accounts.Secret(id)
}

func (r *Request) setSession(id accounts.Secret) { r.session().Values["id"] = string(id) }

func (r *Request) takeFlash() string {
	flash, _ := r.session().Values["flash"].(string)
	if flash != "" {
		delete(r.session().Values, "flash")
		_ = r.session().Save(r.Request(), r.Response()) // at worst the message shows twice
	}
	return flash
}

func (r *Request) redirect(next, flash string) error {
	r.session().Values["flash"] = flash
	if err := r.session().Save(r.Request(), r.Response()); err != nil {
		return err
	}
	return r.Redirect(http.StatusSeeOther, next)
}
