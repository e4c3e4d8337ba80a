package users

import (
	"time"

	"github.com/refundry/refundry/db"
)

// throttleKey is a keyed digest of $1, so that the table holds no address.
const throttleKey = `(SELECT encode(sha256(convert_to(key || $1, 'UTF8')), 'hex') FROM cookie_key)`

// TakeTry counts a try for a key that has burst tries and regains one in every. It reports false if none was left.
func TakeTry(tx *db.Tx, key string, burst int, every time.Duration) (bool, error) {
	taken, err := db.Column[bool](tx, `
		INSERT INTO throttles AS t VALUES (`+throttleKey+`, $2::timestamptz + make_interval(secs => $3))
		ON CONFLICT (key) DO UPDATE SET rested_at = greatest(t.rested_at, $2) + make_interval(secs => $3)
		WHERE t.rested_at <= $4 RETURNING true`,
		key, tx.Now, every.Seconds(), tx.Now.Add(time.Duration(burst-1)*every))
	return len(taken) > 0, err
}

// GiveBackTry undoes one TakeTry.
func GiveBackTry(tx *db.Tx, key string, every time.Duration) error {
	return tx.Exec(`UPDATE throttles SET rested_at = rested_at - make_interval(secs => $2) WHERE key = `+throttleKey,
		key, every.Seconds())
}

// PruneThrottles deletes some of the keys that have regained all their tries.
func PruneThrottles(tx *db.Tx) error {
	return tx.Exec(`
		DELETE FROM throttles
		WHERE key IN (SELECT key FROM throttles WHERE rested_at < $1 LIMIT 100 FOR UPDATE SKIP LOCKED)`, tx.Now)
}
