package handlers

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/views"
)

// Limits shows how much each approver may approve.
func Limits(r *Request) error {
	return r.page(func(tx *db.Tx, f views.Frame) (templ.Component, error) {
		people, err := read.AllPeople(tx)
		return views.Limits(f, people), err
	})
}

// SetTier saves one currency's limits.
func SetTier(r *Request) error {
	typed := settings.TypedTier{
		Currency: cmp.Or(r.Part("currency"), r.field("currency")),
		TwoAbove: r.field("two_above"),
		Others:   r.field("others"),
		People:   map[string]string{},
	}
	for email, name := range r.under("limit") {
		typed.People[email] = r.field(name)
	}
	outcome, err := r.settings().SetTier(r.Ctx(), typed)
	return r.finishChange(outcome, err, Limits, "/limits")
}

// RemoveTier takes a currency's limits away.
func RemoveTier(r *Request) error {
	outcome, err := r.settings().RemoveTier(r.Ctx(), r.Part("currency"))
	return r.finishChange(outcome, err, Limits, "/limits")
}

// SetLimitDays saves how far back a customer's total is counted.
func SetLimitDays(r *Request) error {
	var outcome settings.Outcome
	days, err := r.number("days")
	if err == nil {
		outcome, err = r.settings().SetLimitDays(r.Ctx(), days)
	}
	return r.finishChange(outcome, err, Limits, "/limits")
}
