package db

import "github.com/refundry/refundry/domain/shop"

// PersonJSON is a row of users as a shop.Person.
const PersonJSON = `json_build_object('id', id, 'email', email, 'name', name, 'roles', roles)`

// Colleague finds one of the shop's people. Anyone else is a Person with no roles.
func (tx *Tx) Colleague(id shop.UserID) (shop.Person, error) {
	return Document[shop.Person](tx, `
		SELECT coalesce((SELECT `+PersonJSON+` FROM users WHERE id = $1 AND tenant = $2), '{}')`, id, tx.Tenant.ID)
}

// Staff lists the tenant's people. Someone who is deactivated has no roles.
func (tx *Tx) Staff() (shop.Staff, error) {
	return Documents[shop.Colleague](tx, `
		SELECT json_build_object('id', id, 'tenant', tenant, 'email', email, 'name', name, 'roles', roles,
			'joined', joined, 'was_second', was_second)
		FROM users WHERE tenant = $1 ORDER BY email`, tx.Tenant.ID)
}
