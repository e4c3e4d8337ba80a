package account

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/returns"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/demo"
)

// Demo signs in to the demo shop in a role, or leads to its returns page with an order to try.
// Outside the demo there is no such page.
func Demo(r *handlers.Request) error {
	if !r.Demo {
		return db.ErrNotFound
	}
	if r.QueryParam("as") == "customer" {
		toTry := url.Values{"order": {demo.OrderToTry}, "email": {demo.CustomerToTry}}
		return r.Redirect(http.StatusSeeOther, returns.Home(demo.Tenant)+"?"+toTry.Encode())
	}
	role := gate.Role(cmp.Or(r.QueryParam("as"), string(gate.Support)))
	session, err := r.Accounts().Issue(r.Ctx(), shop.Operator(demo.Tenant), accounts.Session, demo.Email(role))
	return startSession(r, session, err, SignInPage, "/")
}
