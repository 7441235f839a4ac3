// Package receipt issues and checks the tokens by which a consumer answers a
// send. A receipt is signed with its subscription's key instead of being
// stored, so it can't be guessed, works nowhere else, and never expires.
package receipt

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
)

const (
	sendBytes = 8 + 4
	macBytes  = 18
)

// Key signs one subscription's receipts.
type Key []byte

// Send names one send of one message.
type Send struct {
	Message int64
	// Serial counts the message's sends to the subscription, across replays.
	Serial int32
}

// NewKey returns a random key.
func NewKey() Key {
	key := make(Key, sha256.Size)
	rand.Read(key)
	return key
}

// Issue returns the receipt for a send. It is safe in a URL and in a header.
func (k Key) Issue(send Send) string {
	token := make([]byte, 0, sendBytes+macBytes)
	token = binary.BigEndian.AppendUint64(token, uint64(send.Message))
	token = binary.BigEndian.AppendUint32(token, uint32(send.Serial))
	return base64.RawURLEncoding.EncodeToString(append(token, k.mac(token)...))
}

// Read returns the send for which this key issued a receipt, or false.
func (k Key) Read(receipt string) (Send, bool) {
	token, err := base64.RawURLEncoding.DecodeString(receipt)
	if err != nil || len(token) != sendBytes+macBytes || !hmac.Equal(token[sendBytes:], k.mac(token[:sendBytes])) {
		return Send{}, false
	}
	return Send{
		Message: int64(binary.BigEndian.Uint64(token)),
		Serial:  int32(binary.BigEndian.Uint32(token[8:])),
	}, true
}

func (k Key) mac(send []byte) []byte {
	hash := hmac.New(sha256.New, k)
	hash.Write(send)
	return hash.Sum(nil)[:macBytes]
}
