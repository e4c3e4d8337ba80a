package db

import (
	"time"

	"github.com/refundry/refundry/domain/gate"
	"github.com/refundry/refundry/domain/shop"
)

// TokenID is the start of a token's digest. It names the token, and opens nothing.
type TokenID string

// Token is what may be shown of an API token.
type Token struct {
	ID        TokenID      `json:"id"`
	Name      string       `json:"name"`
	Scopes    []gate.Scope `json:"scopes"`
	ExpiresAt time.Time    `json:"expires_at"`
}

// A row of credentials as a TokenID, and as a Token.
const (
	TokenIDSQL   = `left(digest, 12)`
	TokenColumns = TokenIDSQL + ` AS id, name, scopes, expires_at`
)

// APITokens lists a person's tokens that have not expired.
func (s PeopleStore) APITokens(owner shop.UserID) ([]Token, error) {
	return Rows[Token](s.tx, `
		SELECT `+TokenColumns+` FROM credentials
		WHERE user_id = $1 AND kind = 'token' AND expires_at > $2 ORDER BY expires_at, digest`, owner, s.tx.Now)
}

// ExpireCredentials deletes every credential whose time is up, in all tenants.
func (s PeopleStore) ExpireCredentials() error {
	return s.tx.Exec(`DELETE FROM credentials WHERE expires_at < $1`, s.tx.Now)
}
