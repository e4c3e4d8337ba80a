// Package sha hashes bytes, and compares values by the bytes that they are stored as. It imports nothing of ours.
package sha

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// Hash is a SHA-256 in hexadecimal.
type Hash string

// Of hashes bytes.
func Of(data []byte) Hash {
	sum := sha256.Sum256(data)
	return Hash(hex.EncodeToString(sum[:]))
}

// Same reports whether two values would be stored alike.
func Same[T any](a, b T) bool {
	first, errA := json.Marshal(a)
	second, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}
