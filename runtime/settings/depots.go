package settings

import (
	"context"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/postal"
	"github.com/refundry/refundry/domain/shop"
)

// SaveDepot adds an address for the returns of some countries, as they were typed.
func (s Settings) SaveDepot(ctx context.Context, countries string, address postal.Address) error {
	depot, err := postal.ParseDepot(countries, address)
	if err != nil {
		return err
	}
	return s.change(ctx, "settings.changed", admins, func(tx *db.Tx) (string, string, error) {
		depots, err := tx.Tenant.Settings.Depots.With(depot)
		if err != nil {
			return "", "", err
		}
		return saveTenant(tx, func(t *shop.Tenant) { t.Settings.Depots = depots })
	})
}

// RemoveDepot removes the address that serves those countries.
func (s Settings) RemoveDepot(ctx context.Context, serves string) error {
	return s.change(ctx, "settings.changed", admins, func(tx *db.Tx) (string, string, error) {
		return saveTenant(tx, func(t *shop.Tenant) { t.Settings.Depots = t.Settings.Depots.Without(serves) })
	})
}
