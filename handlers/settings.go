package handlers

import (
	"cmp"
	"net/url"

	"github.com/a-h/templ"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/read"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/ticket"
	"github.com/refundry/refundry/views"
)

// Settings shows the shop, its people, and where its refunds are paid.
func Settings(r *Request) error { return r.settingsPage(views.SettingsPage{}) }

func (r *Request) settingsPage(page views.SettingsPage) error {
	return r.page(func(tx *db.Tx, f views.Frame) (_ templ.Component, err error) {
		if page.People, err = read.AllPeople(tx); err != nil {
			return nil, err
		}
		address, err := read.PaymentsURL(tx)
		if parsed, bad := url.Parse(address); bad == nil {
			page.Payments = parsed.Host // the rest of a URL may hold a credential
		}
		return views.Settings(f, page), err
	})
}

// SaveShop changes the shop's name, mode and timings.
func SaveShop(r *Request) error {
	settings := ticket.Settings{ReturnAddress: r.field("return_address")}
	var errs [4]error
	settings.ApprovalDays, errs[0] = r.number("approval_days")
	settings.RemindDays, errs[1] = r.number("remind_days")
	settings.CloseDays, errs[2] = r.number("close_days")
	settings.TraceDays, errs[3] = r.number("trace_days")
	err := cmp.Or(cmp.Or(errs[:]...), settings.Zone.UnmarshalText([]byte(r.field("zone"))))
	if err == nil {
		err = r.settings().SetShop(r.Ctx(), r.field("name"), gate.Mode(r.field("mode")), settings, r.ticked("self_approval"))
	}
	return r.finish(err, Settings, "/settings", "Saved.")
}

// Invite adds a person, and shows the link with which they choose a password.
func Invite(r *Request) error {
	if _, err := r.Accounts().Add(r.Ctx(), r.Person, r.field("email"), r.field("name"), fields[gate.Role](r, "role")); err != nil {
		return r.finish(err, Settings, "", "")
	}
	return PasswordLink(r)
}

// PasswordLink shows a new link with which a person chooses a password.
func PasswordLink(r *Request) error {
	code, err := r.Accounts().Issue(r.Ctx(), r.Person, accounts.Invitation, r.field("email"))
	if err != nil {
		return err
	}
	return r.settingsPage(views.SettingsPage{LinkFor: r.field("email"), Link: r.Scheme() + "://" + r.Request().Host + "/welcome/" + string(code)})
}

// SaveRoles replaces a person's roles.
func SaveRoles(r *Request) error {
	return r.finish(r.Accounts().SetRoles(r.Ctx(), r.Person, r.field("email"), fields[gate.Role](r, "role")), Settings, "/settings", "Saved.")
}
