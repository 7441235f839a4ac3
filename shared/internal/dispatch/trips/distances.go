package trips

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
)

// Unit is a unit of distance: "m", "km" or "mi".
type Unit string

var units = map[Unit]struct {
	metres float64
	words  *regexp.Regexp
}{
	"m":  {1, regexp.MustCompile(`^(?:m|meters?|metres?|米)$`)},
	"km": {1000, regexp.MustCompile(`^(?:kms?|kilometers?|kilometres?|公里|千米)$`)},
	"mi": {1609.344, regexp.MustCompile(`^(?:mi|miles?|英里)$`)},
}

// ParseUnit reads a unit's symbol or name.
func ParseUnit(text string) (Unit, bool) {
	for unit, known := range units {
		if known.words.MatchString(strings.ToLower(text)) {
			return unit, true
		}
	}
	return "", false
}

// distanceHeader captures the word for distance, and what may be a unit after it.
var distanceHeader = regexp.MustCompile(
	`^(?:trip|ride|total|driven|行驶|行程|载客)?(distance(?:travell?ed|driven)?|dist|length|mileage|里程|距离)?(?:in)?(.*)$`)

// maxMetres is more than once round the Earth.
const maxMetres = 1e8

// A NoUnitError means that a file's header doesn't give the unit of its distances.
type NoUnitError struct{ Column string }

func (e *NoUnitError) Error() string {
	return fmt.Sprintf("the column %q doesn't say whether it is in metres, kilometres or miles", e.Column)
}

// ReadMeasured is Read for a file that also has each trip's distance, and fills
// in Trip.Metres and Trip.HasZone. The unit may be empty if the header gives it.
func ReadMeasured(r io.Reader, unit Unit) (File, error) {
	header, rows, err := readTable(r)
	if err != nil {
		return File{}, err
	}
	column, unit, err := findDistance(header.names, unit)
	if err != nil {
		return File{}, err
	}
	inUTC := strings.HasSuffix(headerWord(header.names[header.columns[pickupTime]]), "utc")
	return collect(rows, func(r row, trip *Trip) error {
		trip.HasZone = inUTC || hasZone(r.pickupMoment())
		if r.all.Cell(column) == "" {
			return errors.New("the distance is missing")
		}
		distance, err := parseNumber(r.all.Cell(column))
		trip.Metres = math.Round(distance * units[unit].metres)
		if err != nil || distance < 0 || trip.Metres > maxMetres {
			return errors.New("the distance is not a possible number")
		}
		return nil
	})
}

// findDistance returns the column of distances, and its unit.
func findDistance(names []string, given Unit) (column int, unit Unit, err error) {
	var columns []int
	for i, name := range names {
		parts := distanceHeader.FindStringSubmatch(headerWord(name))
		stated, isUnit := ParseUnit(parts[2])
		if parts[1] != "" && (isUnit || parts[2] == "") || isUnit && parts[0] != "m" {
			columns, unit = append(columns, i), stated
		}
	}
	switch {
	case len(columns) == 0:
		return 0, "", errors.New("the header has no column for the distance driven; name one distance_m, distance_km or distance_miles")
	case len(columns) > 1:
		return 0, "", fmt.Errorf("the columns %q and %q could both be the distance; rename or remove one", names[columns[0]], names[columns[1]])
	case unit == "" && given == "":
		return 0, "", &NoUnitError{names[columns[0]]}
	case unit != "" && given != "" && unit != given:
		return 0, "", fmt.Errorf("the column %q is in %s, not %s", names[columns[0]], unit, given)
	}
	return columns[0], cmp.Or(unit, given), nil
}
