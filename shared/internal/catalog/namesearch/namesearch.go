// Package namesearch finds names by any part of them, in any script.
//
// SQL has no portable index for that: MariaDB lacks MySQL's n-gram parser, and
// Chinese has no spaces to split words at. So names are scanned in memory, and
// a 128-bit signature of each lets the scan skip nearly all of them unread.
package namesearch

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Index holds names in the order of their ids. Once filled, it may be searched concurrently.
type Index struct {
	ids        []int64
	names      []string
	signatures []signature
}

// Add appends a name. Ids must rise.
func (x *Index) Add(id int64, name string) {
	name = fold(name)
	x.ids = append(x.ids, id)
	x.names = append(x.names, name)
	x.signatures = append(x.signatures, signature{}.with(name))
}

// Len is the number of names.
func (x *Index) Len() int { return len(x.ids) }

// Search yields, in order, the ids above after whose name contains every word
// of the query. It ignores case, accents and character width.
func (x *Index) Search(query string, after int64) iter.Seq[int64] {
	words := strings.Fields(fold(query))
	var wanted signature
	for _, word := range words {
		wanted = wanted.with(word)
	}
	first, found := slices.BinarySearch(x.ids, after)
	if found {
		first++
	}
	return func(yield func(int64) bool) {
		for i := first; i < len(x.signatures); i++ {
			if x.signatures[i].covers(wanted) && containsAll(x.names[i], words) && !yield(x.ids[i]) {
				return
			}
		}
	}
}

func containsAll(name string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
}

// A signature has one bit set for each pair of neighbouring bytes. A name that
// contains a word has all of the word's bits.
type signature struct{ low, high uint64 }

func (s signature) with(text string) signature {
	for i := 1; i < len(text); i++ {
		bit := (uint32(text[i-1])<<8 | uint32(text[i])) * 0x9E3779B1 >> 25
		s.low |= 1 << bit
		s.high |= 1 << (bit ^ 64)
	}
	return s
}

func (s signature) covers(part signature) bool {
	return part.low&^s.low|part.high&^s.high == 0
}

// accents are the marks that people leave out when they type Latin, Greek or
// Cyrillic. The marks of other scripts, such as Thai vowels, change the word.
var accents = runes.In(&unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x300, Hi: 0x36F, Stride: 1}}})

func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	folded, _, err := transform.String(transform.Chain(norm.NFKD, cases.Fold(), runes.Remove(accents), norm.NFC), text)
	if err != nil {
		return text
	}
	return folded
}
