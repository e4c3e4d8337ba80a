package read

import (
	"slices"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/shop"
)

// People is everyone who works, or has worked, at the shop.
type People []shop.Person

// AllPeople lists the shop's people.
func AllPeople(tx *db.Tx) (People, error) {
	return db.Rows[shop.Person](tx, `
		SELECT `+db.PersonColumns+` FROM users WHERE tenant = $1 ORDER BY email`, tx.Tenant.ID)
}

// Name is what to call an actor of the audit record.
func (p People) Name(id shop.UserID) string {
	if i := slices.IndexFunc(p, func(person shop.Person) bool { return person.ID == id }); i >= 0 {
		return p[i].Label()
	}
	if id.IsRule() {
		return "the standing rule"
	}
	return "the " + string(id)
}
