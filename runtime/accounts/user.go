package accounts

import (
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/users"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
)

func checkActive(u users.User) error {
	if len(u.Roles) == 0 {
		return fault.Conflict.Errorf(
			"%s has no role: they are deactivated, or their invitation waits for a second person.", u.Email)
	}
	return nil
}

// trusted reports whether the person can approve money, or be the second person who lets another do so.
func trusted(u users.User) bool { return u.Is(shop.Confirmers...) }

func normal(email string) string { return ticket.Text(strings.ToLower(strings.TrimSpace(email))) }

// find locks a person of tx's tenant. Whatever gives or ends a way into their account holds this lock.
func find(tx *db.Tx, email string) (users.User, error) {
	u, err := users.LockByEmail(tx, normal(email))
	if fault.CodeOf(err) == fault.NotFound {
		err = fault.NotFound.Errorf("%s has no user %s.", tx.Tenant.Name, email)
	}
	return u, err
}

// maxShops bounds the accounts of one address that a sign-in tries.
const maxShops = 20

// everywhere lists an address's accounts, at one shop or at all.
// The oldest come first, so that new ones cannot crowd them out.
func everywhere(tx *db.Tx, email string, shop shop.TenantID) ([]users.User, error) {
	return users.WithEmail(tx, normal(email), shop, maxShops)
}
