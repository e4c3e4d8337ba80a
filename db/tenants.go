package db

import (
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/shop"
)

// Tenants lists every tenant.
func (tx *Tx) Tenants() ([]shop.TenantID, error) {
	return Column[shop.TenantID](tx, `SELECT id FROM tenants ORDER BY id`)
}

// TakeTurn makes the transaction the only one that changes the tenant's settings, and reads them afresh.
func (tx *Tx) TakeTurn(tenant shop.TenantID) error {
	if err := tx.Exec(`SELECT FROM tenants WHERE id = $1 FOR NO KEY UPDATE`, tenant); err != nil {
		return err
	}
	return tx.Enter(tenant)
}

// Writer loads what notices need of the tenant.
func (tx *Tx) Writer() (notice.Writer, error) {
	templates, err := Documents[notice.Template](tx, `SELECT to_json(t) FROM templates t`)
	return notice.Writer{
		Name:          tx.Tenant.Name,
		ReturnAddress: tx.Tenant.Settings.ReturnAddress,
		Templates:     templates,
	}, err
}
