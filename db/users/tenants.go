package users

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
)

// TenantOf finds the shop that an account belongs to.
func TenantOf(tx *db.Tx, id shop.UserID) (shop.TenantID, error) {
	return db.First(db.Column[shop.TenantID](tx, `SELECT tenant FROM users WHERE id = $1`, id))
}

// UpToTwoTenants lists enough shops to tell whether there is exactly one.
func UpToTwoTenants(tx *db.Tx) ([]shop.TenantID, error) {
	return db.Column[shop.TenantID](tx, `SELECT id FROM tenants LIMIT 2`)
}
