package cursor_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/cursor"
)

func TestPagesEndEarlyAtFourMiBAndMissNothing(t *testing.T) {
	t.Parallel()
	type item struct {
		ID   int
		Text string
	}
	var all, seen []item
	for id := 1; id <= 7; id++ {
		all = append(all, item{id, strings.Repeat("<", 256<<10)}) // 1.5 MiB once escaped
	}
	for params := (cursor.Params{Limit: 5}); ; {
		after, err := cursor.After[int](params)
		require.NoError(t, err)
		page, err := cursor.Cut(params, all[after:min(len(all), after+params.Limit+1)], func(i item) int { return i.ID })
		require.NoError(t, err)
		encoded, err := json.Marshal(page)
		require.NoError(t, err)
		require.LessOrEqual(t, len(encoded), 4<<20)
		seen = append(seen, page.Items...)
		if params.Cursor = page.NextCursor; params.Cursor == "" {
			break
		}
	}
	require.Equal(t, all, seen)
}

func TestAForeignCursorIsRefused(t *testing.T) {
	t.Parallel()
	foreign, err := cursor.Encode("a name")
	require.NoError(t, err)
	for _, text := range []string{foreign, "%%%"} {
		_, err := cursor.After[int](cursor.Params{Cursor: text})
		require.ErrorContains(t, err, "cursor: not a next_cursor")
	}
}
