package accounts

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/fault"
	"github.com/refundry/refundry/runtime/gate"
	"github.com/refundry/refundry/runtime/settings"
	"github.com/refundry/refundry/runtime/ticket"
)

// The length of a password, in characters.
const (
	MinPassword = 12
	MaxPassword = 200
)

var (
	cost = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}
	// hashing lets one hash run at a time, which bounds the memory that sign-ins can take.
	hashing sync.Mutex
	// decoy is checked for an unknown address, so that it takes as long as a known one.
	decoy = sync.OnceValues(func() (string, error) { return argon2id.CreateHash("", cost) })
)

func hash(password string) (string, error) {
	if n := utf8.RuneCountInString(password); n < MinPassword || n > MaxPassword {
		return "", fault.New(fault.Invalid, "A password needs from %d to %d characters.", MinPassword, MaxPassword)
	}
	hashing.Lock()
	defer hashing.Unlock()
	return argon2id.CreateHash(password, cost)
}

func matches(password, hash string) bool {
	hashing.Lock()
	defer hashing.Unlock()
	ok, err := argon2id.ComparePasswordAndHash(password, hash)
	return ok && err == nil
}

type login struct {
	ID       ticket.UserID   `db:"id"`
	Tenant   ticket.TenantID `db:"tenant"`
	Password string          `db:"password"`
}

// SignIn starts a session. Someone who works at several shops with one password names the shop.
func (a Accounts) SignIn(ctx context.Context, email, password string, shop ticket.TenantID) (Secret, error) {
	var logins, found []login
	err := a.DB.Global(ctx, func(tx *db.Tx) (err error) {
		logins, err = db.Rows[login](tx, `SELECT id, tenant, password FROM users
			WHERE email = $1 AND $2 IN ('', tenant) AND password IS NOT NULL AND roles <> '{}' LIMIT 20`, ticket.Text(normal(email)), ticket.Text(string(shop)))
		return err
	})
	if err != nil {
		return "", err
	}
	if stand, err := decoy(); len(logins) == 0 && err == nil {
		matches(password, stand)
	}
	for _, one := range logins {
		if matches(password, one.Password) {
			found = append(found, one)
		}
	}
	switch {
	case len(found) == 0:
		return "", fault.New(fault.Invalid, "That address and password do not match.")
	case len(found) > 1:
		return "", fault.New(fault.Conflict, "You work at several shops. Give the id of one, such as %s.", found[0].Tenant)
	}
	return db.Get(ctx, a.DB, found[0].Tenant, func(tx *db.Tx) (Secret, error) { return startSession(tx, found[0].ID) })
}

func startSession(tx *db.Tx, user ticket.UserID) (Secret, error) {
	secret, err := issue(tx, Session, user)
	return secret, cmp.Or(err, tx.Audit(ticket.AuditEntry{Actor: user, Event: "user.signed_in"}))
}

// redeem spends a one-time link, sets the password of the user that who finds or makes, and signs them in.
func (a Accounts) redeem(ctx context.Context, kind Kind, link Secret, password string, who func(*db.Tx, ticket.UserID) (ticket.UserID, error)) (session Secret, err error) {
	hashed, err := hash(password)
	if err != nil {
		return "", err
	}
	err = a.DB.Global(ctx, func(tx *db.Tx) error {
		user, err := spend(tx, kind, link)
		if err != nil {
			return err
		}
		if user, err = who(tx, user); err != nil {
			return err
		}
		err = cmp.Or(tx.Exec(`UPDATE users SET password = $2 WHERE id = $1`, user, hashed),
			tx.Exec(`DELETE FROM credentials WHERE user_id = $1 AND kind <> $2 OR kind = $3`, user, Token, Setup))
		if err == nil {
			session, err = startSession(tx, user)
		}
		return err
	})
	return session, err
}

// Accept sets a password through an invitation, and ends the person's other sessions.
func (a Accounts) Accept(ctx context.Context, link Secret, password string) (Secret, error) {
	return a.redeem(ctx, Invitation, link, password, func(tx *db.Tx, user ticket.UserID) (ticket.UserID, error) {
		tenant, err := db.First(db.Column[ticket.TenantID](tx, `SELECT tenant FROM users WHERE id = $1`, user))
		return user, cmp.Or(err, tx.Enter(tenant))
	})
}

// SetupLink returns the code of the link that creates the first admin, or "" if there is a user already.
func (a Accounts) SetupLink(ctx context.Context) (secret Secret, err error) {
	err = a.DB.Global(ctx, func(tx *db.Tx) error {
		if taken, err := anyUser(tx); taken || err != nil {
			return err
		}
		secret, err = issue(tx, Setup, "")
		return err
	})
	return secret, err
}

func anyUser(tx *db.Tx) (bool, error) {
	return db.First(db.Column[bool](tx, `SELECT EXISTS (SELECT FROM users)`))
}

// FirstShop is what the set-up form asks.
type FirstShop struct {
	Shop                  string
	Policy                []byte
	Settings              ticket.Settings
	Email, Name, Password string
}

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// SetUp creates the first shop, and its first admin with every role.
func (a Accounts) SetUp(ctx context.Context, link Secret, first FirstShop) (Secret, error) {
	return a.redeem(ctx, Setup, link, first.Password, func(tx *db.Tx, _ ticket.UserID) (ticket.UserID, error) {
		if taken, err := anyUser(tx); taken || err != nil {
			return "", cmp.Or(err, fault.New(fault.Forbidden, "Refundry is set up already. Sign in instead."))
		}
		id := cmp.Or(strings.Trim(notInID.ReplaceAllString(strings.ToLower(first.Shop), "-"), "-"), "shop")
		tenant := ticket.Tenant{ID: ticket.TenantID(id[:min(len(id), 40)]), Name: strings.TrimSpace(first.Shop), Settings: first.Settings}
		if err := settings.AddTenant(tx, ticket.TheOperator, tenant, first.Policy); err != nil {
			return "", err
		}
		person, err := add(tx, ticket.TheOperator, first.Email, first.Name, gate.Roles)
		return person.ID, err
	})
}
