package handlers

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/views"
)

// Checklist shows a new shop's first steps, while any is left.
func Checklist(r *Request) error {
	if f, err := Read(r, r.Answer.Frame); err != nil {
		return err
	} else if f.Checklist.Left() == 0 {
		return r.Redirect(http.StatusSeeOther, "/")
	}
	return r.Answer.Page(func(_ *db.Tx, f views.Frame) (templ.Component, error) { return views.Checklist(f), nil })
}

// DismissChecklist puts them away.
func DismissChecklist(r *Request) error {
	return r.Answer.Finish(r.Settings().DismissChecklist(r.Ctx()), Checklist, "/", "The list is put away.")
}
