package catalog

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// SlotTimes is a slot as Redis has it.
type SlotTimes struct {
	BeginTime string `json:"begin_time" example:"08:00" doc:"In the city's time zone."`
	EndTime   string `json:"end_time" example:"10:00" doc:"At most 24:00."`
}

// Slot is a time of day at which orders are collected.
type Slot struct {
	SlotTimes
	Capacity *int `json:"capacity" required:"false" minimum:"0" maximum:"1000000" doc:"Orders a day. null: no limit."`

	begin, end timeOfDay
}

// SlotList is all of a city's slots.
type SlotList struct {
	Items []Slot `json:"items"`
}

func newSlot(begin, end timeOfDay, capacity *int) Slot {
	return Slot{SlotTimes{begin.String(), end.String()}, capacity, begin, end}
}

// parse checks the slots and sorts them. They may overlap, but an order names one by its beginning.
func (l SlotList) parse() ([]Slot, error) {
	slots := []Slot{}
	for i, given := range l.Items {
		beginField, endField := element("items", i, "begin_time"), element("items", i, "end_time")
		begin, beginErr := parseTimeOfDay(beginField, given.BeginTime)
		end, endErr := parseTimeOfDay(endField, given.EndTime)
		switch {
		case beginErr != nil || endErr != nil:
			return nil, cmp.Or(beginErr, endErr)
		case end <= begin:
			return nil, problem.Invalid(endField, "must be after begin_time")
		case slices.ContainsFunc(slots, func(s Slot) bool { return s.begin == begin }):
			return nil, problem.Invalid(beginField, "another slot also begins at %s", begin)
		}
		slots = append(slots, newSlot(begin, end, given.Capacity))
	}
	slices.SortFunc(slots, func(a, b Slot) int { return cmp.Compare(a.begin, b.begin) })
	return slots, checkCount("items", len(slots), maxSlots)
}

func (v view) slots(ctx context.Context) ([]Slot, error) {
	return database.Collect(ctx, v.q, func(row database.Row) (s Slot, err error) {
		err = row.Scan(&s.begin, &s.end, &s.Capacity)
		return newSlot(s.begin, s.end, s.Capacity), err
	}, `SELECT begin_minute, end_minute, capacity FROM catalog_slot WHERE city_id = ? ORDER BY begin_minute`, v.city.ID)
}

func (c city) slotsStamp() stamp { return stampOf("slots", c.ID, c.Versions.Pickup) }

func (v view) slotsReply(slots []Slot) reply {
	return v.reply(v.city.slotsStamp(), nil, SlotList{slots})
}

func (s *Service) getSlots(ctx context.Context, who audience, in *cityRead) (reply, error) {
	return s.read(ctx, who, reading{in.item(), slotsReplyKey.of(in.CityID), func(v view) (reply, error) {
		slots, err := v.slots(ctx)
		return v.slotsReply(slots), err
	}})
}

// putSlots leaves orders as they are: each keeps the times that it was booked for.
func (s *Service) putSlots(ctx context.Context, in *struct {
	CityPath
	Precondition
	Body SlotList
}) (*tagged[SlotList], error) {
	slots, err := in.Body.parse()
	if err != nil {
		return nil, err
	}
	var done *change
	err = s.change(ctx, in.CityID, func(c *change) error {
		done = c
		before, err := c.view().slots(ctx)
		if err := cmp.Or(err, in.require(c.city.slotsStamp())); err != nil || reflect.DeepEqual(before, slots) {
			return err
		}
		c.raise(pickupVersion)
		if err := c.exec(ctx, `DELETE FROM catalog_slot WHERE city_id = ?`, c.city.ID); err != nil {
			return err
		}
		return bulkInsert[Slot]{
			into: "catalog_slot", columns: "city_id begin_minute end_minute capacity",
			values: func(s Slot) []any { return []any{c.city.ID, s.begin, s.end, s.Capacity} },
		}.run(ctx, c.tx, slots)
	})
	if err != nil {
		return nil, err
	}
	return tag(done.city.slotsStamp(), SlotList{slots}), nil
}
