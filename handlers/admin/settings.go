package admin

import (
	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/settings"
	view "github.com/refundry/refundry/views/admin"
	"github.com/refundry/refundry/views/ui"
)

// Settings shows the shop's name, mode and timings.
func Settings(r *handlers.Request) error {
	return r.Answer.Page(func(_ *db.Tx, f ui.Frame) (templ.Component, error) { return view.Settings(f), nil })
}

// SaveShop changes the shop's name, mode and timings.
func SaveShop(r *handlers.Request) error {
	var outcome settings.Outcome
	form, err := typedShop(r)
	if err == nil {
		outcome, err = r.Settings().SaveShop(r.Ctx(), form)
	}
	return r.Answer.FinishChange(outcome, err, Settings, "/settings")
}

// typedShop reads the form of the shop's settings.
func typedShop(r *handlers.Request) (form settings.Shop, err error) {
	form = settings.Shop{
		Name:          r.Form.Text("name"),
		Mode:          gate.Mode(r.Form.Text("mode")),
		ReturnAddress: r.Form.Text("return_address"),
		Relays:        r.Form.Text("relays"),
	}
	if form.ApprovalDays, err = r.Form.Number("approval_days"); err != nil {
		return form, err
	}
	if form.RemindDays, err = r.Form.Number("remind_days"); err != nil {
		return form, err
	}
	if form.CloseDays, err = r.Form.Number("close_days"); err != nil {
		return form, err
	}
	if form.TraceDays, err = r.Form.Number("trace_days"); err != nil {
		return form, err
	}
	err = form.Zone.UnmarshalText([]byte(r.Form.Text("zone")))
	return form, err
}

// SaveSelfApproval sets one currency's limit, or ends it with zero.
func SaveSelfApproval(r *handlers.Request) error {
	outcome, err := r.Settings().SetSelfApproval(r.Ctx(), r.Form.Text("currency"), r.Form.Text("limit"))
	return r.Answer.FinishChange(outcome, err, Settings, "/settings")
}
