package db

// ExpireCredentials deletes every credential whose time is up, in all tenants.
func ExpireCredentials(tx *Tx) error {
	return tx.Exec(`DELETE FROM credentials WHERE expires_at < $1`, tx.Now)
}
