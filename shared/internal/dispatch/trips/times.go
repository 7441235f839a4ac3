package trips

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// dateOrder is how a file writes a date whose year comes last.
type dateOrder int

const (
	monthFirst dateOrder = iota
	dayFirst
)

// leastUnixTime is in 1982. A smaller number is a spreadsheet's day, or no time.
const leastUnixTime = 4e8

var (
	yearLast   = regexp.MustCompile(`^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d{2})\b`)
	yearFirst  = regexp.MustCompile(`^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?`)
	zoneSuffix = regexp.MustCompile(`(?i):\d{2}(\.\d+)?\s*(Z|UTC|GMT|[-+]\d{2}(:?\d{2})?)$`)
	clockOnly  = regexp.MustCompile(`(?i)^\d{1,2}:\d{2}(:\d{2})?\s*([ap]m)?$`)

	dateLayouts  = []string{"2006-1-2", "2 Jan 2006", "2-Jan-2006", "2-Jan-06", "Jan 2 2006", "2 January 2006", "January 2 2006"}
	clockLayouts = []string{"15:04:05", "15:04:05Z07:00", "15:04", "3:04:05 PM", "3:04 PM", "3:04:05PM", "3:04PM", "15:04:05Z0700", "15:04:05Z07", "15:04:05 Z0700", "15:04:05 Z07:00", "15:04:05 MST", "15:04Z07:00"}

	errNotATime = errors.New("is not a date and time such as 2024-03-01 08:30:00")
)

// hasZone reports whether a time is a moment in itself: a Unix time, or one with an offset.
func hasZone(text string) bool {
	if n, err := parseNumber(text); err == nil {
		return n > leastUnixTime
	}
	return zoneSuffix.MatchString(text)
}

func isClock(text string) bool { return len(text) <= len("12:00:00 PM") && clockOnly.MatchString(text) }

// detectDateOrder decides whether 01/03/2024 is in January or March. A file
// with a single such date needn't say: a replay depends only on the time
// between trips.
func detectDateOrder(rows []row) (dateOrder, error) {
	var first string
	var ambiguity error
	for _, r := range rows {
		for _, text := range []string{r.pickupMoment(), r.dropoffMoment()} {
			parts := yearLast.FindStringSubmatch(text)
			if parts == nil {
				continue
			}
			switch {
			case number(parts[1]) > 12:
				return dayFirst, nil
			case number(parts[2]) > 12:
				return monthFirst, nil
			case first == "":
				first = parts[0]
			case parts[0] != first && ambiguity == nil:
				ambiguity = fmt.Errorf("on line %d, %s could have the day or the month first; write the dates year first, as in 2024-03-01", r.line, parts[0])
			}
		}
	}
	return monthFirst, ambiguity
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // The pattern admits only a few digits.
	return n
}

// parseTime takes a time without a zone as UTC.
func parseTime(text string, order dateOrder) (time.Time, error) {
	if text == "" {
		return time.Time{}, errors.New("is missing")
	}
	if n, err := parseNumber(text); err == nil {
		return timeFromNumber(n)
	}
	text = strings.Join(strings.Fields(strings.ReplaceAll(strings.ToUpper(text), ", ", " ")), " ")
	if parts := yearFirst.FindStringSubmatch(text); parts != nil {
		text = strings.Join(parts[1:], "-") + " " + strings.TrimLeft(text[len(parts[0]):], "T ")
	} else if parts := yearLast.FindStringSubmatch(text); parts != nil {
		month, day, year := parts[1], parts[2], parts[3]
		if order == dayFirst {
			month, day = day, month
		}
		if len(year) == 2 {
			year = "20" + year
		}
		text = year + "-" + month + "-" + day + text[len(parts[0]):]
	}
	for _, date := range dateLayouts {
		for _, clock := range clockLayouts {
			if t, err := time.Parse(date+" "+clock, text); err == nil && t.Year() >= 1970 && t.Year() < 2200 {
				return t.UTC(), nil
			}
		}
	}
	return time.Time{}, errNotATime
}

// timeFromNumber reads a spreadsheet's day number or a Unix time. For dates
// within living memory their ranges don't overlap.
func timeFromNumber(n float64) (time.Time, error) {
	const unixEpochInDays = 25569
	switch {
	case n > 30_000 && n < 80_000:
		return time.UnixMilli(int64((n - unixEpochInDays) * 86_400_000)).Round(time.Second).UTC(), nil
	case n > leastUnixTime && n < 5e9:
		return time.UnixMilli(int64(n * 1000)).UTC(), nil
	case n > 4e11 && n < 5e12:
		return time.UnixMilli(int64(n)).UTC(), nil
	default:
		return time.Time{}, errNotATime
	}
}
