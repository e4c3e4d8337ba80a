package handlers

import (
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
	var outcome settings.Outcome
	form, err := r.typedShop()
	if err == nil {
		outcome, err = r.settings().SaveShop(r.Ctx(), form)
	}
	return r.finishChange(outcome, err, Settings, "/settings")
}

// typedShop reads the form of the shop's settings.
func (r *Request) typedShop() (form settings.Shop, err error) {
	form = settings.Shop{
		Name:          r.field("name"),
		Mode:          gate.Mode(r.field("mode")),
		ReturnAddress: r.field("return_address"),
		Relays:        r.field("relays"),
	}
	if form.ApprovalDays, err = r.number("approval_days"); err != nil {
		return form, err
	}
	if form.RemindDays, err = r.number("remind_days"); err != nil {
		return form, err
	}
	if form.CloseDays, err = r.number("close_days"); err != nil {
		return form, err
	}
	if form.TraceDays, err = r.number("trace_days"); err != nil {
		return form, err
	}
	err = form.Zone.UnmarshalText([]byte(r.field("zone")))
	return form, err
}

// SaveSelfApproval sets one currency's limit, or ends it with zero.
func SaveSelfApproval(r *Request) error {
	outcome, err := r.settings().SetSelfApproval(r.Ctx(), r.field("currency"), r.field("limit"))
	return r.finishChange(outcome, err, Settings, "/settings")
}
