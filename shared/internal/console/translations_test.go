package console

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	// translated matches a call of t, and captures its text if that is a literal.
	translated      = regexp.MustCompile(`[^\w.]t\(\s*(?:"([^"]*)")?`)
	dictionaryEntry = regexp.MustCompile(`(?m)^  (?:"([^"]+)"|(\w+)):\s+"([^"]+)",$`)
	placeholder     = regexp.MustCompile(`\{\w+\}`)
)

func TestTheChineseDictionaryHasExactlyTheConsolesTexts(t *testing.T) {
	t.Parallel()
	assets, _ := readAssets()
	texts, chinese := map[string]bool{}, map[string]string{}
	for name, source := range assets {
		switch {
		case name == "js/core/i18n.js": // It defines t.
		case strings.HasPrefix(name, "js/locales/zh/"):
			entries, _, _ := strings.Cut(string(source), "export const problems")
			for _, entry := range dictionaryEntry.FindAllStringSubmatch(entries, -1) {
				english := entry[1] + entry[2]
				if other, repeated := chinese[english]; repeated {
					assert.Equal(t, other, entry[3], "%s and another file translate %q differently", name, english)
				}
				chinese[english] = entry[3]
			}
		default:
			for _, call := range translated.FindAllStringSubmatch(string(source), -1) {
				assert.NotEmpty(t, call[1], "%s calls t with something other than a literal", name)
				texts[call[1]] = true
			}
		}
	}

	require.NotEmpty(t, texts)
	assert.Empty(t, absent(texts, chinese), "texts with no translation")
	assert.Empty(t, absent(chinese, texts), "translations that nothing uses")
	for english, translation := range chinese {
		assert.ElementsMatch(t, placeholder.FindAllString(english, -1), placeholder.FindAllString(translation, -1), english)
	}
}

// absent returns the keys of a that b lacks.
func absent[A, B any](a map[string]A, b map[string]B) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a)), func(key string) bool {
		_, found := b[key]
		return found
	})
}
