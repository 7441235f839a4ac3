package catalog

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/kerb/kerb/shared/internal/catalog/cache"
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

	Begin TimeOfDay `json:"-"`
	End   TimeOfDay `json:"-"`
}

// SlotList is all of a city's slots.
type SlotList struct {
	Items []Slot `json:"items"`
}

func newSlot(begin, end TimeOfDay, capacity *int) Slot {
	return Slot{SlotTimes{begin.String(), end.String()}, capacity, begin, end}
}

// parse checks the slots and sorts them. They may overlap, but an order names one by its beginning.
func (l SlotList) parse() ([]Slot, error) {
	slots := []Slot{}
	for i, given := range l.Items {
		beginField, endField := Element("items", i, "begin_time"), Element("items", i, "end_time")
		begin, beginErr := ParseTimeOfDay(beginField, given.BeginTime)
		end, endErr := ParseTimeOfDay(endField, given.EndTime)
		switch {
		case beginErr != nil || endErr != nil:
			return nil, cmp.Or(beginErr, endErr)
		case end <= begin:
			return nil, problem.Invalid(endField, "must be after begin_time")
		case slices.ContainsFunc(slots, func(s Slot) bool { return s.Begin == begin }):
			return nil, problem.Invalid(beginField, "another slot also begins at %s", begin)
		}
		slots = append(slots, newSlot(begin, end, given.Capacity))
	}
	slices.SortFunc(slots, func(a, b Slot) int { return cmp.Compare(a.Begin, b.Begin) })
	return slots, checkCount("items", len(slots), maxSlots)
}

// Slots reads the city's slots, earliest first.
func (v View) Slots(ctx context.Context) ([]Slot, error) {
	return database.Collect(ctx, v.DB, func(row database.Row) (s Slot, err error) {
		err = row.Scan(&s.Begin, &s.End, &s.Capacity)
		return newSlot(s.Begin, s.End, s.Capacity), err
	}, `SELECT begin_minute, end_minute, capacity FROM catalog_slot WHERE city_id = ? ORDER BY begin_minute`, v.City.ID)
}

func (c CityRecord) slotsStamp() stamp { return stampOf("slots", c.ID, c.Versions.Pickup) }

func (v View) slotsReply(slots []Slot) cache.Reply {
	return v.Reply(v.City.slotsStamp(), nil, SlotList{slots})
}

func (s *Service) getSlots(ctx context.Context, who Audience, in *cityRead) (cache.Reply, error) {
	return s.read(ctx, who, readPlan{in.item(), slotsReplyKey.of(in.CityID), func(v View) (cache.Reply, error) {
		slots, err := v.Slots(ctx)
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
	var done *Change
	err = s.Change(ctx, in.CityID, func(c *Change) error {
		done = c
		before, err := c.View().Slots(ctx)
		if err := cmp.Or(err, in.require(c.City.slotsStamp())); err != nil || reflect.DeepEqual(before, slots) {
			return err
		}
		c.raise(pickupVersion)
		if err := c.exec(ctx, `DELETE FROM catalog_slot WHERE city_id = ?`, c.City.ID); err != nil {
			return err
		}
		return database.BulkInsert[Slot]{
			Into: "catalog_slot", Columns: "city_id, begin_minute, end_minute, capacity",
			Values: func(s Slot) []any { return []any{c.City.ID, s.Begin, s.End, s.Capacity} },
		}.Run(ctx, c.Tx, slots)
	})
	if err != nil {
		return nil, err
	}
	return tag(done.City.slotsStamp(), SlotList{slots}), nil
}
