package handlers

import (
	"errors"
	"net/http"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/views"
)

func (s submission) resultURL() string { return "/results/" + s.digest }

// Result shows the page with which a form was answered, so that a reload sends nothing.
func Result(r *Request) error {
	sent := submission{digest: r.Part("submission"), session: r.SessionID()}
	stored, err := r.DB.Lookup(r.Ctx()).Submissions.Get(sent.id())
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return err
	}
	first, err := sent.decrypt(stored.Answer)
	if err != nil {
		return err
	}
	if first == nil || first.Page == "" {
		return r.redirect("/", "That result is no longer kept. Nothing was done again.")
	}
	return r.HTML(http.StatusOK, first.Page)
}

// preview draws a page from a form that changed nothing, and that may therefore be sent any number of times.
func (r *Request) preview(page Handler) error {
	r.changedNothing = true
	if r.refused.Action == "" {
		// The form is drawn again with what was typed, and with the version that it began from.
		r.refused = views.Refused{Action: r.Request().URL.EscapedPath(), Values: r.form()}
	}
	return page(r)
}

// partly is for the page of a refusal that came after a part of the work was done. Such a form must not run again.
func partly(page Handler) Handler {
	return func(r *Request) error {
		r.changedNothing = false
		return page(r)
	}
}
