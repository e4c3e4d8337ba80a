package accounts

import (
	"cmp"
	"context"
	"net/mail"
	"slices"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/db/users"
	"github.com/refundry/refundry/domain/fault"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/refund"
	"github.com/refundry/refundry/domain/shop"
	"github.com/refundry/refundry/domain/ticket"
	"github.com/refundry/refundry/runtime/settings"
)

var admins = []gate.Role{gate.Admin}

// add creates a person in tx's tenant, or gives more roles to one who is there.
func add(tx *db.Tx, by shop.Person, email, name string, roles []gate.Role) (u users.User, outcome settings.Outcome, _ error) {
	if address, err := mail.ParseAddress(email); err != nil || address.Address != strings.TrimSpace(email) || max(len(email), len(name)) > refund.MaxIDLength {
		return u, outcome, fault.Invalid.Errorf("%q is not a mail address, or the name is too long.", email)
	}
	if len(roles) == 0 {
		return u, outcome, fault.Invalid.Errorf("Give the person at least one role.")
	}
	id := ticket.NewID[shop.UserID]("usr", tx.Now)
	added, err := users.Add(tx, by.ID, id, normal(email), ticket.Text(strings.TrimSpace(name)))
	u, missing := find(tx, email)
	if err := cmp.Or(err, missing, tx.Audit(added...)); err != nil {
		return u, outcome, err
	}
	if outcome, err = setRoles(tx, by, u, slices.Concat(u.Roles, roles)); err == nil {
		u, err = users.LockByID(tx, u.ID)
	}
	return u, outcome, err
}

// asAdmin takes the shop's turn before any person's row, as a confirmation does.
func asAdmin[T any](ctx context.Context, a Accounts, by shop.Person, work func(*db.Tx) (T, error)) (none T, _ error) {
	return db.Get(ctx, a.DB, by.Tenant, func(tx *db.Tx) (T, error) {
		if err := cmp.Or(by.Must(admins...), tx.TakeTurn(by.Tenant)); err != nil {
			return none, err
		}
		return work(tx)
	})
}

// Add creates a person, or gives more roles to one who is there. It returns the roles that they hold now.
func (a Accounts) Add(ctx context.Context, by shop.Person, email, name string, roles []gate.Role) (shop.Person, error) {
	return asAdmin(ctx, a, by, func(tx *db.Tx) (shop.Person, error) {
		u, _, err := add(tx, by, email, name, roles)
		return u.Person, err
	})
}

// SetRoles replaces a person's roles. Giving finance or admin needs a second person.
func (a Accounts) SetRoles(ctx context.Context, by shop.Person, email string, roles []gate.Role) (settings.Outcome, error) {
	return a.changeRoles(ctx, by, email, func(u users.User) ([]gate.Role, error) { return roles, a.checkSeen(u) })
}

// Deactivate takes away every role, and ends the person's sessions, tokens and links at once.
// It is never refused as stale: it may be urgent, and Reactivate gives back whatever they held.
func (a Accounts) Deactivate(ctx context.Context, by shop.Person, email string) (settings.Outcome, error) {
	return a.changeRoles(ctx, by, email, func(users.User) ([]gate.Role, error) { return nil, nil })
}

// Reactivate gives back the roles, and none of the sessions or tokens.
func (a Accounts) Reactivate(ctx context.Context, by shop.Person, email string) (settings.Outcome, error) {
	return a.changeRoles(ctx, by, email, func(u users.User) ([]gate.Role, error) {
		if len(u.FormerRoles) == 0 {
			return nil, fault.Conflict.Errorf("%s is not deactivated.", u.Email)
		}
		return u.FormerRoles, a.checkSeen(u)
	})
}

func (a Accounts) checkSeen(u users.User) error {
	return a.Seen.Check(shop.SeenRoles(u.Email, u.Roles, u.FormerRoles))
}

func (a Accounts) changeRoles(ctx context.Context, by shop.Person, email string, choose func(users.User) ([]gate.Role, error)) (settings.Outcome, error) {
	return asAdmin(ctx, a, by, func(tx *db.Tx) (settings.Outcome, error) {
		u, missing := find(tx, email)
		roles, err := choose(u)
		if err := cmp.Or(missing, err); err != nil {
			return settings.Unchanged, err
		}
		return setRoles(tx, by, u, roles)
	})
}
