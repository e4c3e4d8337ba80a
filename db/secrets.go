package db

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/json"

	"github.com/refundry/refundry/domain/fault"
)

// Purpose is what a secret is for. It is bound into the ciphertext together with the tenant, so that the ciphertext
// is of no use in another row.
type Purpose string

// Encrypt makes a secret fit to store.
func Encrypt[T any](tx *Tx, purpose Purpose, secret T) ([]byte, error) {
	aead, err := tx.db.aead(true)
	if err != nil {
		return nil, err
	}
	plain, err := json.Marshal(secret)
	return aead.Seal(nil, nil, plain, tx.bound(purpose)), err
}

// Decrypt undoes Encrypt.
func Decrypt[T any](tx *Tx, purpose Purpose, sealed []byte) (secret T, _ error) {
	aead, err := tx.db.aead(false)
	if err != nil {
		return secret, err
	}
	plain, err := aead.Open(nil, nil, sealed, tx.bound(purpose))
	if err != nil {
		return secret, fault.Conflict.Errorf("Its secrets were encrypted under another key. " +
			"Give every process the same REFUNDRY_SECRET_KEY, or type them again.")
	}
	err = json.Unmarshal(plain, &secret)
	return secret, err
}

func (tx *Tx) bound(purpose Purpose) []byte {
	return []byte(string(tx.Tenant.ID) + " " + string(purpose))
}

func (d *DB) aead(create bool) (cipher.AEAD, error) {
	key, err := d.SecretKey(create)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256([]byte(key))
	block, err := aes.NewCipher(sum[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}
