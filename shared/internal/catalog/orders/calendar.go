package orders

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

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
	rules       catalog.OrderRules
	slots       []catalog.Slot
	today       Date
	clock       catalog.TimeOfDay
	first, last Date
}

func newCalendar(local time.Time, rules catalog.OrderRules, slots []catalog.Slot) calendar {
	// Days are counted in UTC, where none is skipped or shortened by summer time.
	day := func(offset int) Date {
		return dateAt(time.Date(local.Year(), local.Month(), local.Day()+offset, 0, 0, 0, 0, time.UTC))
	}
	c := calendar{rules: rules, slots: slots, today: day(0), clock: catalog.TimeOfDayAt(local), first: day(0), last: day(rules.DaysAhead)}
	if c.clock >= rules.TimeLine || len(c.slotsOn(c.today)) == 0 {
		c.first = day(1)
	}
	return c
}

func (c calendar) isOpen(day Date) bool { return c.first <= day && day <= c.last }

// slotsOn returns the slots that can be booked, full or not. Today's can be until they end.
func (c calendar) slotsOn(day Date) []catalog.Slot {
	return slices.DeleteFunc(slices.Clone(c.slots), func(s catalog.Slot) bool { return !c.isOpen(day) || day == c.today && s.End <= c.clock })
}

// slotAt returns a 422 unless such a slot can be booked.
func (c calendar) slotAt(day Date, begin catalog.TimeOfDay) (catalog.Slot, error) {
	if !c.isOpen(day) {
		return catalog.Slot{}, problem.New(http.StatusUnprocessableEntity, "day_closed", "orders are now taken for %s to %s", c.first, c.last).At("pickup_date")
	}
	for _, slot := range c.slotsOn(day) {
		if slot.Begin == begin {
			return slot, nil
		}
	}
	return catalog.Slot{}, problem.New(http.StatusUnprocessableEntity, "unknown_slot", "no slot that is still to end begins at %s", begin).At("begin_time")
}

func loadCalendar(ctx context.Context, v catalog.View) (calendar, error) {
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
