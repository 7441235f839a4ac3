package catalog

import (
	"slices"

	"github.com/kerb/kerb/shared/internal/platform/cursor"
)

// ShortList pages a list that is short enough to come whole by default.
type ShortList struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"1000" doc:"The most items to return."`
	Cursor string `query:"cursor" maxLength:"2048" doc:"The next_cursor of the page before."`
}

var wholeList = ShortList{Limit: 1000}

// cached returns key for the one page that Redis holds, and "" for the others.
func (l ShortList) cached(key string) string {
	if l != wholeList {
		return ""
	}
	return key
}

// A position sorts an item in a short list: its order, then its id.
type position [2]int64

// pageOf cuts a page from items, which are sorted by position.
func pageOf[T any](l ShortList, items []T, positionOf func(T) position) (cursor.Page[T], error) {
	after, err := cursor.After[position](cursor.Params(l))
	if err != nil {
		return cursor.Page[T]{}, err
	}
	for l.Cursor != "" && len(items) > 0 {
		if first := positionOf(items[0]); slices.Compare(first[:], after[:]) > 0 {
			break
		}
		items = items[1:]
	}
	return cursor.Cut(cursor.Params(l), items, positionOf)
}
