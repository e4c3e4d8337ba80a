// Package setup is the SQL that changes how a shop is set up: its settings, policy, templates, rules and switches.
// Who may change them, and what is audited, is in runtime/settings. It imports db and the domain.
package setup

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
)

// AddTenant stores a new shop.
func AddTenant(tx *db.Tx, t *shop.Tenant) error {
	return tx.Exec(`INSERT INTO tenants (id, name, mode, policy, settings) VALUES ($1, $2, $3, $4, $5)`,
		t.ID, t.Name, t.Mode, t.Policy, db.JSON(t.Settings))
}

// SaveTenant stores a shop's name, mode, switches and settings.
func SaveTenant(tx *db.Tx, t *shop.Tenant) error {
	return tx.Exec(`UPDATE tenants SET name = $2, mode = $3, disabled = $4, settings = $5 WHERE id = $1`,
		t.ID, t.Name, t.Mode, db.JSON(t.Disabled), db.JSON(t.Settings))
}

// SaveLogo stores a shop's logo or, with none, removes it.
func SaveLogo(tx *db.Tx, content []byte) error {
	if err := tx.Exec(`DELETE FROM logos`); err != nil || content == nil {
		return err
	}
	return tx.Exec(`INSERT INTO logos (content) VALUES ($1)`, content)
}
