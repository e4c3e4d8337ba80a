package handlers

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/views"
)

// Settings shows the shop's name, mode and timings.
func Settings(r *Request) error {
	return r.page(func(_ *db.Tx, f views.Frame) (templ.Component, error) { return views.Settings(f), nil })
}

// SaveShop changes the shop's name, mode and timings.
func SaveShop(r *Request) error {
	form := settings.Shop{Name: r.field("name"), Mode: gate.Mode(r.field("mode")), ReturnAddress: r.field("return_address")}
	form.Relays = r.field("relays")
	var errs [4]error
	form.ApprovalDays, errs[0] = r.number("approval_days")
	form.RemindDays, errs[1] = r.number("remind_days")
	form.CloseDays, errs[2] = r.number("close_days")
	form.TraceDays, errs[3] = r.number("trace_days")
	var outcome settings.Outcome
	err := cmp.Or(cmp.Or(errs[:]...), form.Zone.UnmarshalText([]byte(r.field("zone"))))
	if err == nil {
		outcome, err = r.settings().SaveShop(r.Ctx(), form)
	}
	return r.finishChange(outcome, err, Settings, "/settings")
}

// SaveSelfApproval sets one currency's limit, or ends it with zero.
func SaveSelfApproval(r *Request) error {
	outcome, err := r.settings().SetSelfApproval(r.Ctx(), r.field("currency"), r.field("limit"))
	return r.finishChange(outcome, err, Settings, "/settings")
}
