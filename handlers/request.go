// Package handlers answers the console's requests, one file to a page.
// It reads through db/read, writes through runtime, and draws with views.
package handlers

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/seen"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/workflow/desk"
	"github.com/refundry/refundry/views"
)

// App is what every handler shares.
type App struct {
	DB       *db.DB
	Agent    agent.Agent
	Sessions sessions.Store
	Grouped  *desk.Grouped
	// Demo is set when the database holds only the demo shop.
	Demo bool
	// SSO is nil unless the operator has named a provider.
	SSO *accounts.Provider
	// Proxies are those whose X-Forwarded-For is believed.
	Proxies []*net.IPNet
	Log     *slog.Logger
}

// Request is one request, with the person who made it. On a public route Person is zero.
type Request struct {
	echo.Context
	*App
	Person shop.Person

	refused views.Refused
	status  int
	// result is set by Once. It takes the page of a form that acted, so that a redirect can lead to it.
	result *strings.Builder
	// changedNothing is set when a form is answered with a refusal or a preview.
	changedNothing bool
}

// Handler answers a request.
type Handler func(*Request) error

// Ctx is the request's context.
func (r *Request) Ctx() context.Context { return r.Request().Context() }

// Desk acts for the person.
func (r *Request) Desk() desk.Desk { return desk.Desk{DB: r.DB, By: r.Person} }

// Accounts knows who people are.
func (r *Request) Accounts() accounts.Accounts { return accounts.Accounts{DB: r.DB, Seen: r.seen()} }

func (r *Request) settings() settings.Settings {
	return settings.Settings{DB: r.DB, By: r.Person, Seen: r.seen()}
}

// Read runs a query in the person's tenant.
func Read[T any](r *Request, query func(*db.Tx) (T, error)) (T, error) {
	return db.Get(r.Ctx(), r.DB, r.Person.Tenant, query)
}

// Part is a parameter of the path, unescaped.
func (r *Request) Part(name string) string {
	value := r.Param(name)
	// Echo routes on the raw path when there is one, and leaves its parameters escaped.
	if unescaped, err := url.PathUnescape(value); err == nil && r.Request().URL.RawPath != "" {
		return unescaped
	}
	return value
}

// TicketID is the ticket that the path names.
func (r *Request) TicketID() ticket.ID { return ticket.ID(r.Part("id")) }

// Status maps a refusal to HTTP.
func Status(err error) int {
	return map[fault.Code]int{
		fault.Invalid:      http.StatusUnprocessableEntity,
		fault.Unauthorized: http.StatusUnauthorized,
		fault.Forbidden:    http.StatusForbidden,
		fault.NotFound:     http.StatusNotFound,
		fault.Conflict:     http.StatusConflict,
		fault.TooLarge:     http.StatusRequestEntityTooLarge,
		fault.TooSlow:      http.StatusRequestTimeout,
		fault.TooMany:      http.StatusTooManyRequests,
		fault.Internal:     http.StatusInternalServerError,
	}[fault.CodeOf(err)]
}

func (r *Request) frame() views.Frame {
	return views.Frame{
		Person:  r.Person,
		Zone:    r.zone(),
		Demo:    r.Demo,
		Path:    r.Request().URL.EscapedPath(),
		Refused: r.refused,
	}
}

// page draws what load returns, in the frame. Both are read in one transaction.
func (r *Request) page(load func(*db.Tx, views.Frame) (templ.Component, error)) error {
	afterForm := r.Request().Method == http.MethodPost || r.redirected()
	sent := r.take("sent")
	flash := r.takeFlash()
	component, err := Read(r, func(tx *db.Tx) (templ.Component, error) {
		frame, err := r.framed(tx)
		if err != nil {
			return nil, err
		}
		frame.Flash = flash
		frame.AfterForm = afterForm
		if !r.changedNothing {
			frame.Sent = sent
		}
		return load(tx, frame)
	})
	if err != nil {
		return err
	}
	return r.draw(component)
}

func (r *Request) draw(component templ.Component) error {
	if r.result != nil && !r.changedNothing {
		return component.Render(r.Ctx(), r.result)
	}
	return Draw(r.Context, max(r.status, http.StatusOK), component)
}

// Draw writes a component as the whole answer.
func Draw(c echo.Context, status int, component templ.Component) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
	c.Response().WriteHeader(status)
	return component.Render(c.Request().Context(), c.Response())
}

// finish ends a POST. It goes on to next or, after a refusal, draws the page again with what was typed.
func (r *Request) finish(err error, again Handler, next, flash string) error {
	switch fault.CodeOf(err) {
	case fault.Invalid, fault.Conflict, fault.Forbidden, fault.TooLarge:
		r.status = Status(err)
		r.changedNothing = true
		r.refused = views.Refused{Action: r.Request().URL.EscapedPath(), Error: fault.Message(err), Values: r.form()}
		if seen.IsStale(err) {
			r.refused.Stale = true
			r.refused.Values = r.editedFields()
		}
		return again(r)
	default:
		if err != nil {
			return err
		}
	}
	return r.redirect(next, flash)
}
