package catalog

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// CityConfig is a city's settings. Kerb reads three of them, and keeps the others for clients.
type CityConfig map[string]string

// orderRules are the settings that Kerb reads.
type orderRules struct {
	holdFor   time.Duration // order_pay_disable_time
	timeLine  timeOfDay     // order_time_line
	daysAhead int           // order_days_ahead
}

const (
	maxHoldMinutes = 7 * 24 * 60
	maxDaysAhead   = 365
)

// rules takes an absent or empty setting for its default.
func (config CityConfig) rules() (orderRules, error) {
	minutes, err := strconv.ParseFloat(cmp.Or(config["order_pay_disable_time"], "15"), 64)
	if inRange := minutes > 0 && minutes <= maxHoldMinutes; err != nil || !inRange {
		return orderRules{}, problem.Invalid("order_pay_disable_time", `must be a number of minutes above 0 and at most %d, such as "15"`, maxHoldMinutes)
	}
	days, err := strconv.Atoi(cmp.Or(config["order_days_ahead"], "30"))
	if err != nil || days < 1 || days > maxDaysAhead {
		return orderRules{}, problem.Invalid("order_days_ahead", "must be a whole number from 1 to %d", maxDaysAhead)
	}
	timeLine, err := parseTimeOfDay("order_time_line", cmp.Or(config["order_time_line"], "24:00"))
	return orderRules{time.Duration(minutes * float64(time.Minute)), timeLine, days}, err
}

func (config CityConfig) check() error {
	_, err := config.rules()
	err = cmp.Or(checkCount("config", len(config), maxConfigValues), err)
	for _, name := range slices.Sorted(maps.Keys(config)) {
		err = cmp.Or(err, checkName("a setting's name", name, maxConfigName), checkText(name, config[name], maxConfigValue))
		if err == nil && strings.TrimSpace(name) != name {
			return problem.Invalid(name, "a setting's name must not start or end with a space")
		}
	}
	return err
}

func (v view) config(ctx context.Context) (CityConfig, error) {
	config := CityConfig{}
	err := database.Each(ctx, v.q, func(row database.Row) error {
		var name, value string
		err := row.Scan(&name, &value)
		config[name] = value
		return err
	}, `SELECT name, value FROM catalog_config WHERE city_id = ?`, v.city.ID)
	return config, err
}

func (c city) configStamp() stamp { return stampOf("config", c.ID, c.Versions.Config) }

func (v view) configReply(config CityConfig) reply { return v.reply(v.city.configStamp(), nil, config) }

// cityRead is the input of a public read that takes only a city.
type cityRead struct {
	CityPath
	Browsing
}

func (s *Service) getConfig(ctx context.Context, who audience, in *cityRead) (reply, error) {
	return s.read(ctx, who, reading{in.item(), configReplyKey.of(in.CityID), func(v view) (reply, error) {
		config, err := v.config(ctx)
		return v.configReply(config), err
	}})
}

func (s *Service) putConfig(ctx context.Context, in *struct {
	CityPath
	Precondition
	Body CityConfig `required:"true"`
}) (*tagged[CityConfig], error) {
	config := in.Body
	if err := config.check(); err != nil {
		return nil, err
	}
	var done *change
	err := s.change(ctx, in.CityID, func(c *change) error {
		done = c
		before, err := c.view().config(ctx)
		if err := cmp.Or(err, in.require(c.city.configStamp())); err != nil || maps.Equal(before, config) {
			return err
		}
		c.raise(configVersion)
		if err := c.exec(ctx, `DELETE FROM catalog_config WHERE city_id = ?`, c.city.ID); err != nil {
			return err
		}
		return bulkInsert[string]{
			into: "catalog_config", columns: "city_id name value",
			values: func(name string) []any { return []any{c.city.ID, name, config[name]} },
		}.run(ctx, c.tx, slices.Sorted(maps.Keys(config)))
	})
	if err != nil {
		return nil, err
	}
	return tag(done.city.configStamp(), config), nil
}
