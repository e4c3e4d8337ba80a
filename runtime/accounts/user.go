package accounts

import (
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

// user is a row of users.
type user struct {
	shop.Person
	FormerRoles []gate.Role `json:"former_roles"`
	// Password is an argon2id hash, or "".
	Password string `json:"password"`
	// Exposed is set once anyone but the operator could have read a password link of theirs.
	Exposed bool   `json:"exposed"`
	Issuer  string `json:"sso_issuer"`
	Subject string `json:"sso_subject"`
}

func (u user) active() error {
	if len(u.Roles) == 0 {
		return fault.Conflict.Errorf("%s has no role: they are deactivated, or their invitation waits for a second person.", u.Email)
	}
	return nil
}

// trusted reports whether the person can approve money, or be the second person who lets another do so.
func (u user) trusted() bool { return u.Is(shop.Confirmers...) }

func normal(email string) string { return ticket.Text(strings.ToLower(strings.TrimSpace(email))) }

// find locks a person of tx's tenant. Whatever gives or ends a way into their account holds this lock.
func find(tx *db.Tx, email string) (user, error) {
	u, err := db.Document[user](tx, `SELECT to_json(u) FROM users u WHERE tenant = $1 AND email = $2`+string(db.ForUpdate), tx.Tenant.ID, normal(email))
	if fault.CodeOf(err) == fault.NotFound {
		err = fault.NotFound.Errorf("%s has no user %s.", tx.Tenant.Name, email)
	}
	return u, err
}

// byID is find, by id.
func byID(tx *db.Tx, id shop.UserID) (user, error) {
	return db.Document[user](tx, `SELECT to_json(u) FROM users u WHERE tenant = $1 AND id = $2`+string(db.ForUpdate), tx.Tenant.ID, id)
}

// maxShops bounds the accounts of one address that a sign-in tries.
const maxShops = 20

// everywhere lists an address's accounts, at one shop or at all. The oldest come first, so that new ones cannot crowd them out.
func everywhere(tx *db.Tx, email string, shop shop.TenantID) ([]user, error) {
	return db.Documents[user](tx, `SELECT to_json(u) FROM users u WHERE email = $1 AND $2 IN ('', tenant) ORDER BY id LIMIT $3`,
		normal(email), ticket.Text(string(shop)), maxShops)
}

// endCredentials ends a person's sessions, tokens and links.
func endCredentials(tx *db.Tx, id shop.UserID) error {
	return tx.Exec(`DELETE FROM credentials WHERE user_id = $1`, id)
}

// endLinksOfOthers ends the links that a person got to pass on, and may have kept, and their right to any more.
func endLinksOfOthers(tx *db.Tx, reader shop.UserID) error {
	return tx.Exec(`DELETE FROM credentials WHERE reader = $1 AND user_id <> $1`, reader)
}
