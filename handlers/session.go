package handlers

import (
	"strings"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"github.com/refundry/refundry/runtime/accounts"
)

// HTTPS reports whether the operator says that people reach the console over TLS.
func (a *App) HTTPS() bool { return strings.HasPrefix(a.DB.PublicURL, "https://") }

// Session is the signed cookie. It holds the id of a session that can be revoked, and a message for the next page.
type Session struct {
	c   echo.Context
	app *App
}

func (s Session) cookie() *sessions.Session {
	name := "refundry"
	if s.app.Demo {
		name = "refundry-demo" // cookies ignore the port, and the demo must not sign anyone out of the real desk
	} else if s.app.HTTPS() {
		name = "__Host-refundry" // a browser lets no other host, and no plain HTTP, set such a cookie
	}
	session, _ := s.app.Sessions.Get(s.c.Request(), name) // a cookie that does not verify is an empty session
	session.Options.Secure = s.app.HTTPS() || s.c.Scheme() == "https"
	return session
}

// Get returns a value of the cookie, or "".
func (s Session) Get(name string) string {
	value, _ := s.cookie().Values[name].(string)
	return value
}

// Set stores a value. The cookie is sent with the next redirect.
func (s Session) Set(name, value string) { s.cookie().Values[name] = value }

// Take returns a value and removes it.
func (s Session) Take(name string) string {
	defer delete(s.cookie().Values, name)
	return s.Get(name)
}

// ID is the secret in the cookie, or "".
func (s Session) ID() accounts.Secret { return accounts.Secret(s.Get("id")) }

// redirected reports whether Answer.Redirect led here. That always leaves a message, which may be empty.
func (s Session) redirected() bool {
	_, left := s.cookie().Values["flash"]
	return left
}

// TakeFlash returns the message that the last form left for this page, and removes it.
func (s Session) TakeFlash() string {
	if !s.redirected() {
		return ""
	}
	flash := s.Take("flash")
	_ = s.cookie().Save(s.c.Request(), s.c.Response()) // at worst the message shows twice
	return flash
}
