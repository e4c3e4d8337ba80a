// Package accounts knows who someone is: people, passwords, sessions, tokens and one-time links.
// It imports db, settings and the pure packages.
package accounts

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/runtime/fault"
	"github.com/refundry/refundry/runtime/refund"
	"github.com/refundry/refundry/runtime/ticket"
)

// Accounts works on the global tables.
type Accounts struct{ DB *db.DB }

// Secret is a session's id, a token, or the code in a one-time link. Only its digest is stored.
type Secret string

func (s Secret) digest() refund.Hash { return refund.HashOf([]byte(s)) }

// Kind is what a secret is good for.
type Kind string

// The kinds of secret.
const (
	Session    Kind = "session"
	Token      Kind = "token"
	Invitation Kind = "invitation"
	Setup      Kind = "setup"
)

// Lifetime is how long a secret of this kind lasts.
func (k Kind) Lifetime() time.Duration {
	return ticket.Days(map[Kind]int{Session: 14, Token: 3650, Invitation: 7, Setup: 1}[k])
}

func issue(tx *db.Tx, kind Kind, user ticket.UserID) (Secret, error) {
	secret := Secret("rfd_" + rand.Text())
	return secret, tx.Exec(`INSERT INTO credentials (digest, kind, user_id, expires_at) VALUES ($1, $2, nullif($3, ''), $4)`,
		secret.digest(), kind, user, tx.Now.Add(kind.Lifetime()))
}

// spend uses up a one-time secret, and returns whose it was.
func spend(tx *db.Tx, kind Kind, secret Secret) (ticket.UserID, error) {
	users, err := db.Column[ticket.UserID](tx,
		`DELETE FROM credentials WHERE digest = $1 AND kind = $2 AND expires_at > $3 RETURNING coalesce(user_id, '')`, secret.digest(), kind, tx.Now)
	if err == nil && len(users) == 0 {
		err = fault.New(fault.Forbidden, "This link is used up or has expired. Ask for a new one.")
	}
	return db.First(users, err)
}

const personJSON = `json_build_object('id', u.id, 'tenant', u.tenant, 'email', u.email, 'name', u.name, 'roles', u.roles)`

// Identify finds the person behind a secret. Their roles are read afresh, so a change takes hold at once.
func (a Accounts) Identify(ctx context.Context, kind Kind, secret Secret) (ticket.Person, error) {
	tx := a.DB.Lookup(ctx)
	person, err := db.Document[ticket.Person](tx, `
		SELECT `+personJSON+` FROM credentials c JOIN users u ON u.id = c.user_id
		WHERE c.digest = $1 AND c.kind = $2 AND c.expires_at > $3 AND u.roles <> '{}'`, secret.digest(), kind, tx.Now)
	if fault.CodeOf(err) == fault.NotFound {
		err = fault.New(fault.Unauthorized, "This %s is unknown or has expired.", kind)
	}
	return person, err
}

// Revoke ends a session or a token.
func (a Accounts) Revoke(ctx context.Context, secret Secret) error {
	return a.DB.Global(ctx, func(tx *db.Tx) error { return tx.Exec(`DELETE FROM credentials WHERE digest = $1`, secret.digest()) })
}

// CookieKey is the key with which every process signs cookies.
func (a Accounts) CookieKey(ctx context.Context) ([]byte, error) {
	return db.First(db.Column[[]byte](a.DB.Lookup(ctx), `SELECT key FROM cookie_key`))
}
