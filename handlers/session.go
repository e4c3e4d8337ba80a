package handlers

import (
	"net/http"
	"strings"

	"github.com/gorilla/sessions"

	"github.com/refundry/refundry/runtime/accounts"
)

// HTTPS reports whether the operator says that people reach the console over TLS.
func (a *App) HTTPS() bool { return strings.HasPrefix(a.DB.PublicURL, "https://") }

// session is the cookie. It holds the id of a revocable row, and a message for the next page.
func (r *Request) session() *sessions.Session {
	name := "refundry"
	if r.Demo {
		name = "refundry-demo" // cookies ignore the port, and the demo must not sign anyone out of the real desk
	} else if r.HTTPS() {
		name = "__Host-refundry" // a browser lets no other host, and no plain HTTP, set such a cookie
	}
	session, _ := r.Sessions.Get(r.Request(), name) // a cookie that does not verify is an empty session
	session.Options.Secure = r.HTTPS() || r.Scheme() == "https"
	return session
}

func (r *Request) recall(name string) string {
	value, _ := r.session().Values[name].(string)
	return value
}

func (r *Request) keep(name, value string) { r.session().Values[name] = value }

// take is recall, for a value that is used once.
func (r *Request) take(name string) string {
	defer delete(r.session().Values, name)
	return r.recall(name)
}

// SessionID is the secret in the cookie, or "".
func (r *Request) SessionID() accounts.Secret { return accounts.Secret(r.recall("id")) }

// maxWanted keeps the cookie within what a browser stores.
const maxWanted = 1000

// AskToSignIn sends a stranger to the door, and notes the page that they wanted.
func (r *Request) AskToSignIn() error {
	if wanted := r.Request().URL.RequestURI(); r.Request().Method == http.MethodGet && len(wanted) <= maxWanted {
		r.keep("wanted", wanted)
	}
	return r.redirect("/sign-in", "")
}

// redirected reports whether redirect led here. It always leaves a message, if only an empty one.
func (r *Request) redirected() bool {
	_, left := r.session().Values["flash"]
	return left
}

func (r *Request) takeFlash() string {
	if !r.redirected() {
		return ""
	}
	flash := r.take("flash")
	_ = r.session().Save(r.Request(), r.Response()) // at worst the message shows twice
	return flash
}

func (r *Request) redirect(next, flash string) error {
	r.keep("flash", flash)
	if err := r.session().Save(r.Request(), r.Response()); err != nil {
		return err
	}
	return r.Redirect(http.StatusSeeOther, next)
}
