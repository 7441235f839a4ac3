package catalog

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"
	_ "time/tzdata" // Lambda's runtime has no time zone database.

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// A TimeOfDay is minutes after midnight on a city's wall clock.
type TimeOfDay int

const endOfDay TimeOfDay = 24 * 60

func TimeOfDayAt(t time.Time) TimeOfDay { return TimeOfDay(t.Hour()*60 + t.Minute()) }

func (t TimeOfDay) String() string { return fmt.Sprintf("%02d:%02d", int(t)/60, int(t)%60) }

func ParseTimeOfDay(field, text string) (TimeOfDay, error) {
	if text == endOfDay.String() {
		return endOfDay, nil
	}
	parsed, err := time.Parse("15:04", text)
	if err != nil {
		return 0, problem.Invalid(field, `must be a time from "00:00" to "24:00"`)
	}
	return TimeOfDayAt(parsed), nil
}

// A Date is a day on a city's calendar, as "2006-01-02". Dates compare as text.
type Date string

func dateAt(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

func parseDate(field, text string) (Date, error) {
	if parsed, err := time.Parse(time.DateOnly, text); err != nil || parsed.Year() < 1971 {
		return "", problem.Invalid(field, `must be a date such as "2027-01-31"`)
	}
	return Date(text), nil
}

// A calendar says which slots can be booked at one instant. Listing and booking both ask it.
type calendar struct {
	rules       OrderRules
	slots       []Slot
	today       Date
	clock       TimeOfDay
	first, last Date
}

func newCalendar(local time.Time, rules OrderRules, slots []Slot) calendar {
	// Days are counted in UTC, where none is skipped or shortened by summer time.
	day := func(offset int) Date {
		return dateAt(time.Date(local.Year(), local.Month(), local.Day()+offset, 0, 0, 0, 0, time.UTC))
	}
	c := calendar{rules: rules, slots: slots, today: day(0), clock: TimeOfDayAt(local), first: day(0), last: day(rules.DaysAhead)}
	if c.clock >= rules.TimeLine || len(c.slotsOn(c.today)) == 0 {
		c.first = day(1)
	}
	return c
}

func (c calendar) isOpen(day Date) bool { return c.first <= day && day <= c.last }

// slotsOn returns the slots that can be booked, full or not. Today's can be until they end.
func (c calendar) slotsOn(day Date) []Slot {
	return slices.DeleteFunc(slices.Clone(c.slots), func(s Slot) bool { return !c.isOpen(day) || day == c.today && s.End <= c.clock })
}

// slotAt returns a 422 unless such a slot can be booked.
func (c calendar) slotAt(day Date, begin TimeOfDay) (Slot, error) {
	if !c.isOpen(day) {
		return Slot{}, problem.New(http.StatusUnprocessableEntity, "day_closed", "orders are now taken for %s to %s", c.first, c.last).At("pickup_date")
	}
	for _, slot := range c.slotsOn(day) {
		if slot.Begin == begin {
			return slot, nil
		}
	}
	return Slot{}, problem.New(http.StatusUnprocessableEntity, "unknown_slot", "no slot that is still to end begins at %s", begin).At("begin_time")
}

func (v View) calendar(ctx context.Context) (calendar, error) {
	config, err := v.Config(ctx)
	if err != nil {
		return calendar{}, err
	}
	slots, err := v.Slots(ctx)
	rules, rulesErr := config.OrderRules()
	zone, zoneErr := time.LoadLocation(v.City.TimeZone)
	if err := cmp.Or(err, rulesErr, zoneErr); err != nil {
		return calendar{}, err
	}
	return newCalendar(v.Now.In(zone), rules, slots), nil
}
