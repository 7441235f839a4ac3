package namesearch

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestSearchFindsAnyPartOfAName(t *testing.T) {
	t.Parallel()
	var index Index
	for i, name := range []string{"白萝卜", "胡萝卜 Carrot", "Crème Fraîche", "100% Juice", "ＡＢＣ酱油", "Weißwurst"} {
		index.Add(int64(i+1), name)
	}
	for query, want := range map[string][]int64{
		"萝卜":            {1, 2},
		"白":             {1},
		"ARRO":          {2},
		"carrot 萝":      {2},
		"fraiche creme": {3},
		"%":             {4},
		"_":             nil,
		"abc":           {5},
		"weiss":         {6},
		"白萝卜 carrot":    nil,
	} {
		require.Equal(t, want, slices.Collect(index.Search(query, 0)), query)
	}
}

func TestSearchEqualsAPlainScan(t *testing.T) {
	t.Parallel()
	letters := rapid.SampledFrom([]rune("abc12萝卜白菜"))
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOf(rapid.StringOfN(letters, 1, 12, -1)).Draw(t, "names")
		word := rapid.StringOfN(letters, 1, 3, -1).Draw(t, "word")
		after := rapid.Int64Range(0, 10).Draw(t, "after")
		var index Index
		var want []int64
		for i, name := range names {
			id := int64(2*i + 1)
			index.Add(id, name)
			if id > after && strings.Contains(name, word) {
				want = append(want, id)
			}
		}
		require.Equal(t, want, slices.Collect(index.Search(word, after)))
	})
}
