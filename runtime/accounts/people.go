package accounts

import (
	"cmp"
	"context"
	"fmt"
	"net/mail"
	"slices"
	"strings"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/fault"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

func normal(email string) string { return strings.ToLower(strings.TrimSpace(email)) }

func find(tx *db.Tx, email string) (ticket.Person, error) {
	person, err := db.Document[ticket.Person](tx, `SELECT `+personJSON+` FROM users u WHERE tenant = $1 AND email = $2`, tx.Tenant.ID, normal(email))
	if fault.CodeOf(err) == fault.NotFound {
		err = fault.New(fault.NotFound, "%s has no user %s.", tx.Tenant.Name, email)
	}
	return person, err
}

// add creates a person in tx's tenant, or gives more roles to one who is there.
func add(tx *db.Tx, by ticket.UserID, email, name string, roles []gate.Role) (ticket.Person, error) {
	if address, err := mail.ParseAddress(email); err != nil || address.Address != strings.TrimSpace(email) || max(len(email), len(name)) > refund.MaxIDLength {
		return ticket.Person{}, fault.New(fault.Invalid, "%q is not a mail address, or the name is too long.", email)
	}
	if len(roles) == 0 {
		return ticket.Person{}, fault.New(fault.Invalid, "Give the person at least one role.")
	}
	err := tx.Exec(`INSERT INTO users (id, tenant, email, name, roles) VALUES ($1, $2, $3, $4, '{}') ON CONFLICT DO NOTHING`,
		ticket.NewID[ticket.UserID]("usr", tx.Now), tx.Tenant.ID, normal(email), ticket.Text(strings.TrimSpace(name)))
	if err != nil {
		return ticket.Person{}, err
	}
	person, err := find(tx, email)
	if err != nil {
		return person, err
	}
	return setRoles(tx, by, person, slices.Concat(person.Roles, roles))
}

func setRoles(tx *db.Tx, by ticket.UserID, person ticket.Person, roles []gate.Role) (ticket.Person, error) {
	for _, role := range roles {
		if err := refund.OneOf("role", role, gate.Roles); err != nil {
			return person, err
		}
	}
	entry := ticket.AuditEntry{Actor: by, Event: "user.roles", Before: fmt.Sprint(person.ID, " ", person.Roles)}
	person.Roles = slices.DeleteFunc(slices.Clone(gate.Roles), func(role gate.Role) bool { return !slices.Contains(roles, role) })
	entry.After = fmt.Sprint(person.ID, " ", person.Roles)
	return person, cmp.Or(tx.Exec(`UPDATE users SET roles = $2 WHERE id = $1`, person.ID, db.Texts(person.Roles)), tx.Audit(entry))
}

func asAdmin[T any](ctx context.Context, a Accounts, by ticket.Person, work func(*db.Tx) (T, error)) (value T, _ error) {
	if err := by.Must(gate.Admin); err != nil {
		return value, err
	}
	return db.Get(ctx, a.DB, by.Tenant, work)
}

// Add creates a person, or gives more roles to one who is there.
func (a Accounts) Add(ctx context.Context, by ticket.Person, email, name string, roles []gate.Role) (ticket.Person, error) {
	return asAdmin(ctx, a, by, func(tx *db.Tx) (ticket.Person, error) { return add(tx, by.ID, email, name, roles) })
}

// SetRoles replaces a person's roles. With none, their sessions and tokens stop working at once.
func (a Accounts) SetRoles(ctx context.Context, by ticket.Person, email string, roles []gate.Role) error {
	_, err := asAdmin(ctx, a, by, func(tx *db.Tx) (ticket.Person, error) {
		person, err := find(tx, email)
		switch {
		case err != nil:
			return person, err
		case person.ID == by.ID && !slices.Contains(roles, gate.Admin):
			return person, fault.New(fault.Conflict, "You cannot take away your own admin role. Ask another admin.")
		case len(roles) == 0:
			if err := tx.Exec(`DELETE FROM credentials WHERE user_id = $1`, person.ID); err != nil {
				return person, err
			}
		}
		return setRoles(tx, by.ID, person, roles)
	})
	return err
}

// Issue makes a token, a session, or a link with which the person chooses a password.
func (a Accounts) Issue(ctx context.Context, by ticket.Person, kind Kind, email string) (Secret, error) {
	return asAdmin(ctx, a, by, func(tx *db.Tx) (Secret, error) {
		person, err := find(tx, email)
		if err != nil {
			return "", err
		}
		secret, err := issue(tx, kind, person.ID)
		return secret, cmp.Or(err, tx.Audit(ticket.AuditEntry{Actor: by.ID, Event: ticket.Event(kind + ".issued"), After: string(person.ID)}))
	})
}

// RevokeTokens ends every token of a person.
func (a Accounts) RevokeTokens(ctx context.Context, by ticket.Person, email string) error {
	_, err := asAdmin(ctx, a, by, func(tx *db.Tx) (ticket.Person, error) {
		person, err := find(tx, email)
		return person, cmp.Or(err, tx.Exec(`DELETE FROM credentials WHERE user_id = $1 AND kind = $2`, person.ID, Token),
			tx.Audit(ticket.AuditEntry{Actor: by.ID, Event: "token.revoked", After: string(person.ID)}))
	})
	return err
}
