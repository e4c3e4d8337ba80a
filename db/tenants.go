package db

import (
	"github.com/refundry/refundry/domain/notice"
	"github.com/refundry/refundry/domain/shop"
)

// TenantStore lists tenants, and orders the changes to their settings.
type TenantStore struct{ tx *Tx }

// All lists every tenant.
func (s TenantStore) All() ([]shop.TenantID, error) {
	return Column[shop.TenantID](s.tx, `SELECT id FROM tenants ORDER BY id`)
}

// TakeTurn locks the tenant's row, so that no other transaction can change its settings, and reads them again.
func (s TenantStore) TakeTurn(tenant shop.TenantID) error {
	if err := s.tx.Exec(`SELECT FROM tenants WHERE id = $1 FOR NO KEY UPDATE`, tenant); err != nil {
		return err
	}
	return s.tx.Enter(tenant)
}

// Writer loads what notices need of the tenant.
func (s PolicyStore) Writer() (notice.Writer, error) {
	templates, err := Rows[notice.Template](s.tx, `
		SELECT kind, language, text, approved_by, before_upgrade FROM templates`)
	return notice.Writer{
		Name:          s.tx.Tenant.Name,
		ReturnAddress: s.tx.Tenant.Settings.ReturnAddress,
		Depots:        s.tx.Tenant.Settings.Depots,
		Templates:     templates,
	}, err
}

// EndHalt lets a tenant pay again after a backup was restored.
func (s TenantStore) EndHalt(tenant shop.TenantID) error {
	return s.tx.Exec(`UPDATE tenants SET halted = false WHERE id = $1`, tenant)
}
