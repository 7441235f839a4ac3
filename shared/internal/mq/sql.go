package mq

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// idList writes the items' ids for an IN clause: "(1,2,3)".
func idList[T any](items []T, id func(T) int64) string {
	if len(items) == 0 {
		return "(NULL)"
	}
	return "(" + numbers(items, id) + ")"
}

// numbers writes one for each of one or more items: "1,2,3".
func numbers[T any](items []T, number func(T) int64) string {
	list := make([]byte, 0, 8*len(items))
	for _, item := range items {
		list = strconv.AppendInt(append(list, ','), number(item), 10)
	}
	return string(list[1:])
}

// amongMessages writes the condition that message_id is one of the items' ids.
// A backlog's ids come in runs, and a run costs the server one seek.
func amongMessages[T any](items []T, id func(T) int64) string {
	const shortestRun = 4
	ids := make([]int64, len(items))
	for i, item := range items {
		ids[i] = id(item)
	}
	slices.Sort(ids)
	var runs string
	var loose []int64
	for len(ids) > 0 {
		n := 1
		for n < len(ids) && ids[n] <= ids[n-1]+1 {
			n++
		}
		if n < shortestRun {
			loose = append(loose, ids[:n]...)
		} else {
			runs += fmt.Sprintf("message_id BETWEEN %d AND %d OR ", ids[0], ids[n-1])
		}
		ids = ids[n:]
	}
	return "(" + runs + "message_id IN " + idList(loose, itself) + ")"
}

func itself(id int64) int64 { return id }

func repeatSQL(clause, separator string, times int) string {
	return strings.Repeat(separator+clause, times)[len(separator):]
}
