// Package secret makes bearer tokens and the digests that are stored in their
// place.
package secret

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
)

// New returns the prefix followed by 130 random bits.
func New(prefix string) string { return prefix + rand.Text() }

// Digest returns a token's SHA-256 in 64 hex digits. A token is random, so it
// needs neither salt nor a slow hash.
func Digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
