package receipt_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/kerb/kerb/shared/internal/mq/receipt"
)

func TestAReceiptWorksOnlyUnchangedAndWithItsKey(t *testing.T) {
	t.Parallel()
	key, other := receipt.NewKey(), receipt.NewKey()
	rapid.Check(t, func(t *rapid.T) {
		send := receipt.Send{Message: rapid.Int64().Draw(t, "message"), Serial: rapid.Int32().Draw(t, "serial")}
		issued := key.Issue(send)

		read, ok := key.Read(issued)
		require.True(t, ok)
		require.Equal(t, send, read)

		_, ok = other.Read(issued)
		require.False(t, ok, "another subscription's key")

		at := rapid.IntRange(0, len(issued)-1).Draw(t, "at")
		_, ok = key.Read(issued[:at])
		require.False(t, ok, "cut short")

		changed := []byte(issued)
		changed[at] ^= rapid.ByteMin(1).Draw(t, "flip")
		_, ok = key.Read(string(changed))
		require.False(t, ok, "one character changed")
	})
}
