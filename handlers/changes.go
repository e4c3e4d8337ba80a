package handlers

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/views"
)

// Changes lists the loosenings that wait for a second person.
func Changes(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		page, err := read.AllLoosenings(tx)
		return views.Changes(f, page), err
	})
}

// ConfirmChange applies a loosening.
func ConfirmChange(r *Request) error {
	err := r.settings().Confirm(r.Ctx(), shop.LooseningID(r.Part("id")))
	return r.finish(err, Changes, "/changes", "Confirmed. The change is in force.")
}

// DeclineChange declines or withdraws a loosening.
func DeclineChange(r *Request) error {
	err := r.settings().Decline(r.Ctx(), shop.LooseningID(r.Part("id")))
	return r.finish(err, Changes, "/changes", "The request is closed. Nothing changed.")
}

// finishChange is finish for a POST that set a control. A change that waits is shown where it waits.
func (r *Request) finishChange(outcome settings.Outcome, err error, again Handler, next string) error {
	if outcome == settings.Waits && r.Person.Is(shop.Confirmers...) {
		next = "/changes"
	}
	return r.finish(err, again, next, outcome.Flash())
}
