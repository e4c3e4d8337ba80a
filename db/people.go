package db

import "github.com/refundry/refundry/domain/shop"

// PeopleStore finds a shop's people and their tokens.
type PeopleStore struct{ tx *Tx }

// PersonJSON is a row of users as a shop.Person.
const PersonJSON = `json_build_object('id', id, 'email', email, 'name', name, 'roles', roles)`

// Colleague finds one of the shop's people. Anyone else is a Person with no roles.
func (s PeopleStore) Colleague(id shop.UserID) (shop.Person, error) {
	return Document[shop.Person](s.tx, `
		SELECT coalesce((SELECT `+PersonJSON+` FROM users WHERE id = $1 AND tenant = $2), '{}')`, id, s.tx.Tenant.ID)
}

// Staff lists the tenant's people. Someone who is deactivated has no roles.
func (s PeopleStore) Staff() (shop.Staff, error) {
	return Documents[shop.Colleague](s.tx, `
		SELECT json_build_object('id', id, 'tenant', tenant, 'email', email, 'name', name, 'roles', roles,
			'joined', joined, 'was_second', was_second)
		FROM users WHERE tenant = $1 ORDER BY email`, s.tx.Tenant.ID)
}
