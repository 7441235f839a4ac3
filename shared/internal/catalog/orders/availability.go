package orders

import (
	"cmp"
	"context"

	"github.com/kerb/kerb/shared/internal/catalog"
	"github.com/kerb/kerb/shared/internal/catalog/cache"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/lists"
)

// OpenSlot is a slot on one day.
type OpenSlot struct {
	catalog.Slot
	PlacesLeft *int `json:"places_left" doc:"null: no limit."`
}

// Availability is the slots that can be booked on one day.
type Availability struct {
	Date      Date       `json:"date" format:"date"`
	Open      bool       `json:"open" doc:"Whether orders are taken for this day. If not, there are no items."`
	FirstDate Date       `json:"first_date" format:"date"`
	LastDate  Date       `json:"last_date" format:"date"`
	Items     []OpenSlot `json:"items"`
}

// openSlots counts the places left. Unpaid orders hold theirs.
func openSlots(ctx context.Context, v catalog.View, day Date, slots []catalog.Slot) ([]OpenSlot, error) {
	booked := map[catalog.TimeOfDay]int{}
	err := database.Each(ctx, v.DB, func(row database.Row) error {
		var begin catalog.TimeOfDay
		var count int
		err := row.Scan(&begin, &count)
		booked[begin] = count
		return err
	}, `
		SELECT begin_minute, COUNT(*) FROM catalog_order
		WHERE city_id = ? AND pickup_date = ? AND state IN ('unpaid', 'paid', 'collected') GROUP BY begin_minute`, v.City.ID, day)
	return lists.Map(slots, func(s catalog.Slot) OpenSlot {
		if s.Capacity == nil {
			return OpenSlot{Slot: s}
		}
		return OpenSlot{s, new(max(0, *s.Capacity-booked[s.Begin]))}
	}), err
}

func (s *Service) getAvailability(ctx context.Context, who catalog.Audience, in *struct {
	catalog.CityPath
	catalog.Browsing
	Date string `query:"date" example:"2027-01-31" doc:"The first open day by default."`
}) (cache.Reply, error) {
	if err := s.expireNow(ctx, "city_id = ?", in.CityID); err != nil {
		return cache.Reply{}, err
	}
	v, err := s.catalog.ViewOf(ctx, who, in.CityID)
	if err != nil {
		return cache.Reply{}, err
	}
	c, err := loadCalendar(ctx, v)
	if err != nil {
		return cache.Reply{}, err
	}
	day, err := parseDate("date", cmp.Or(in.Date, string(c.first)))
	if err != nil {
		return cache.Reply{}, err
	}
	items, err := openSlots(ctx, v, day, c.slotsOn(day))
	return v.Reply("availability", nil, Availability{day, c.isOpen(day), c.first, c.last, items}), err
}
