package db

import "github.com/refundry/refundry/domain/shop"

// EndHalt lets a tenant pay again after a backup was restored.
func EndHalt(tx *Tx, tenant shop.TenantID) error {
	return tx.Exec(`UPDATE tenants SET halted = false WHERE id = $1`, tenant)
}
