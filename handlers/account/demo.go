package account

import (
	"cmp"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/handlers"
	"github.com/refundry/refundry/runtime/accounts"
	"github.com/refundry/refundry/runtime/demo"
)

// Demo signs in to the demo shop in a role. Outside the demo there is no such page.
func Demo(r *handlers.Request) error {
	if !r.Demo {
		return db.ErrNotFound
	}
	role := gate.Role(cmp.Or(r.QueryParam("as"), string(gate.Support)))
	session, err := r.Accounts().Issue(r.Ctx(), shop.Operator(demo.Tenant), accounts.Session, demo.Email(role))
	return startSession(r, session, err, SignInPage, "/")
}
