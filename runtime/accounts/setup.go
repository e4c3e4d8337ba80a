package accounts

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/users"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/runtime/settings"
)

// SetupLink returns the code of the link that creates the first admin, or "" if there is a user already.
func (a Accounts) SetupLink(ctx context.Context) (secret Secret, err error) {
	err = a.DB.Global(ctx, func(tx *db.Tx) error {
		if taken, err := users.Any(tx); taken || err != nil {
			return err
		}
		secret, err = issue(tx, Setup, "", "")
		return err
	})
	return secret, err
}

// FirstShop is what the set-up form asks.
type FirstShop struct {
	Shop                  string
	Policy                []byte
	Settings              shop.Settings
	Email, Name, Password string
}

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// SetUp creates the first shop, and its first admin with every role.
func (a Accounts) SetUp(ctx context.Context, link Secret, first FirstShop) (Secret, error) {
	kinds := []users.Kind{users.Kind(Setup)}
	return a.redeem(ctx, kinds, link, first.Password, func(tx *db.Tx, _ shop.UserID) (shop.UserID, error) {
		taken, err := users.Any(tx)
		if err != nil {
			return "", err
		}
		if taken {
			return "", fault.Forbidden.Errorf("Refundry is set up already. Sign in instead.")
		}
		id := cmp.Or(strings.Trim(notInID.ReplaceAllString(strings.ToLower(first.Shop), "-"), "-"), "shop")
		tenant := shop.Tenant{
			ID:       shop.TenantID(id[:min(len(id), 40)]),
			Name:     strings.TrimSpace(first.Shop),
			Settings: first.Settings,
		}
		if err := settings.AddTenant(tx, shop.TheOperator, tenant, first.Policy, ""); err != nil {
			return "", err
		}
		admin, _, err := add(tx, shop.Operator(tenant.ID), first.Email, first.Name, gate.Roles)
		if err != nil {
			return "", err
		}
		return admin.ID, users.EndAllOfKind(tx, users.Kind(Setup))
	})
}
