package fares

import (
	"context"
	"net/http"
	"regexp"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/kerb/kerb/shared/internal/dispatch/geo"
	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

const maxAreas = 1000

var (
	areaName  = regexp.MustCompile(`^[\pL\pN]([\pL\pM\pN ._-]{0,62}[\pL\pM\pN._-])?$`)
	errNoArea = problem.NotFound("no such area")
)

// Areas serves the routes that edit service areas.
type Areas struct{ DB *database.DB }

// Routes adds those routes to an API.
func (s *Areas) Routes(api *httpapi.API) {
	put := httpapi.For(caller.Admins, "PUT /areas/{name}", "put-area", "Create or replace a service area")
	put.Tune = mayCreate
	httpapi.Handle(api, put, s.putArea)
	httpapi.Handle(api, httpapi.For(caller.Admins, "GET /areas", "list-areas", "List the service areas"), s.listAreas)
	httpapi.Handle(api, httpapi.For(caller.Admins, "GET /areas/{name}", "get-area", "Show a service area"), s.getArea)
	httpapi.Handle(api, httpapi.For(caller.Admins, "DELETE /areas/{name}", "delete-area", "Delete a service area"), s.deleteArea)
}

// Area is a circle in which rides may begin, and what they cost.
type Area struct {
	Name     string    `json:"name" required:"false" readOnly:"true"`
	Center   geo.Point `json:"center"`
	RadiusM  float64   `json:"radius_m" minimum:"1" maximum:"1000000"`
	Currency string    `json:"currency" maxLength:"8" example:"USD"`
	Tariff   Tariff    `json:"tariff"`
}

// AreaPath names an area in a route.
type AreaPath struct {
	Name string `path:"name" maxLength:"256"`
}

// name is the same however a keyboard composes its accents.
func (p AreaPath) name() string { return norm.NFC.String(p.Name) }

// area is a row of dispatch_area.
type area struct {
	name   string
	center geo.Point
	radius float64
	tariff Rates
}

func (a area) view() Area {
	return Area{Name: a.name, Center: a.center, RadiusM: a.radius, Currency: string(a.tariff.Currency), Tariff: a.tariff.text()}
}

const areaColumns = `name, center_lat, center_lon, radius_m, currency, tariff_base, tariff_per_km, tariff_per_minute, tariff_minimum`

func selectAreas(ctx context.Context, q database.Querier, rest string, args ...any) ([]area, error) {
	return database.Collect(ctx, q, func(row database.Row) (a area, err error) {
		t := &a.tariff
		err = row.Scan(&a.name, &a.center.Lat, &a.center.Lon, &a.radius, &t.Currency, &t.Base, &t.PerKm, &t.PerMinute, &t.Minimum)
		return a, err
	}, `SELECT `+areaColumns+` FROM dispatch_area `+rest, args...)
}

// RatesAt returns the tariff of the smallest area that holds the pickup, so
// that an airport can have its own inside a city.
func RatesAt(ctx context.Context, q database.Querier, pickup geo.Point) (Rates, error) {
	areas, err := selectAreas(ctx, q, `ORDER BY radius_m, name`)
	if err != nil || len(areas) == 0 {
		return defaultRates, err
	}
	for _, a := range areas {
		if geo.Distance(a.center, pickup) <= a.radius {
			return a.tariff, nil
		}
	}
	return Rates{}, problem.New(http.StatusUnprocessableEntity, "outside_service_area", "this place is outside every service area").At("pickup")
}

type putAreaReply struct {
	Status int
	Body   Area
}

// mayCreate documents putArea's 201 beside its 200.
func mayCreate(op *huma.Operation, schemas huma.Registry) {
	op.Responses = map[string]*huma.Response{"201": {Description: "Created", Content: httpapi.Content[Area](schemas, httpapi.JSONType)}}
}

func (s *Areas) putArea(ctx context.Context, in *struct {
	AreaPath
	Body Area
}) (*putAreaReply, error) {
	a := area{name: in.name(), center: in.Body.Center, radius: in.Body.RadiusM}
	if !areaName.MatchString(a.name) {
		return nil, problem.Invalid("name", "must be 1 to 64 letters, digits, inner spaces, dots, dashes or underscores, starting with a letter or digit")
	}
	err := a.center.Validate("center.")
	if err != nil {
		return nil, err
	}
	if a.tariff, err = in.Body.Tariff.parse(in.Body.Currency); err != nil {
		return nil, err
	}
	reply := &putAreaReply{Body: a.view()}
	return reply, s.DB.InTx(ctx, func(tx *database.Tx) error {
		var all, named int
		if err := tx.QueryRowContext(ctx, `SELECT COUNT(*), COALESCE(SUM(name = ?), 0) FROM dispatch_area FOR UPDATE`, a.name).Scan(&all, &named); err != nil {
			return err
		}
		if reply.Status = http.StatusOK; named == 0 {
			reply.Status = http.StatusCreated
		}
		if all-named >= maxAreas {
			return problem.Conflict("limit_reached", "the limit is %d areas; delete one first", maxAreas)
		}
		t := a.tariff
		_, err := tx.ExecContext(ctx, `REPLACE INTO dispatch_area (`+areaColumns+`) VALUES `+database.Values(1, 9),
			a.name, a.center.Lat, a.center.Lon, a.radius, t.Currency, t.Base, t.PerKm, t.PerMinute, t.Minimum)
		return err
	})
}

func (s *Areas) listAreas(ctx context.Context, in *struct{ cursor.Params }) (*httpapi.Reply[cursor.Page[Area]], error) {
	after, err := cursor.After[string](in.Params)
	if err != nil {
		return nil, err
	}
	areas, err := selectAreas(ctx, s.DB, `WHERE name > ? ORDER BY name LIMIT ?`, after, in.Limit+1)
	if err != nil {
		return nil, err
	}
	views := make([]Area, len(areas))
	for i, a := range areas {
		views[i] = a.view()
	}
	return httpapi.JSON(cursor.Cut(in.Params, views, func(a Area) string { return a.Name }))
}

func (s *Areas) getArea(ctx context.Context, in *AreaPath) (*httpapi.Reply[Area], error) {
	areas, err := selectAreas(ctx, s.DB, `WHERE name = ?`, in.name())
	if err != nil {
		return nil, err
	}
	if len(areas) == 0 {
		return nil, errNoArea
	}
	return &httpapi.Reply[Area]{Body: areas[0].view()}, nil
}

func (s *Areas) deleteArea(ctx context.Context, in *AreaPath) (*httpapi.None, error) {
	deleted, err := database.Changed(ctx, s.DB, `DELETE FROM dispatch_area WHERE name = ?`, in.name())
	if err == nil && deleted == 0 {
		err = errNoArea
	}
	return nil, err
}
