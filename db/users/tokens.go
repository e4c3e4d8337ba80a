package users

import (
	"github.com/refundry/refundry/db"
	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
)

// Token is the kind of an API token.
const Token Kind = "token"

// AddToken stores a credential with a name and scopes, and returns what may be shown of it.
func AddToken(tx *db.Tx, c Credential, name string, scopes []gate.Scope) (db.Token, error) {
	return db.Row[db.Token](tx, `
		INSERT INTO credentials (digest, kind, user_id, reader, expires_at, name, scopes)
		VALUES ($1, $2, $3, nullif($4, ''), $5, $6, $7) RETURNING `+db.TokenColumns,
		c.Digest, c.Kind, c.User, c.Reader, c.ExpiresAt, name, db.Texts(scopes))
}

// EndTokens deletes one of a person's tokens or, with no id, all of them, and returns what it deleted.
func EndTokens(tx *db.Tx, owner shop.UserID, id db.TokenID) ([]db.Token, error) {
	return db.Rows[db.Token](tx, `
		DELETE FROM credentials WHERE user_id = $1 AND kind = $2 AND $3 IN ('', `+db.TokenIDSQL+`)
		RETURNING `+db.TokenColumns, owner, Token, id)
}

// EndSelfMadeTokens deletes the tokens that were made in a person's own sessions, and returns them.
func EndSelfMadeTokens(tx *db.Tx, owner shop.UserID) ([]db.Token, error) {
	return db.Rows[db.Token](tx, `
		DELETE FROM credentials WHERE (user_id, kind, reader) = ($1, $2, $1) RETURNING `+db.TokenColumns, owner, Token)
}
