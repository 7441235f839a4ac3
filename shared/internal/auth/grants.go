package auth

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// Cities is what grants need from the catalog.
type Cities interface {
	HasCity(ctx context.Context, q database.Querier, cityID int64) (bool, error)
}

// Areas is what grants need from dispatch.
type Areas interface {
	HasArea(ctx context.Context, q database.Querier, name string) (bool, error)
}

// grantList is grants in a column: JSON, or NULL for none.
type grantList []caller.Grant

// Scan implements sql.Scanner.
func (l *grantList) Scan(column any) error {
	*l = grantList{}
	if text, ok := column.([]byte); ok {
		return json.Unmarshal(text, l)
	}
	return nil
}

// Value implements driver.Valuer.
func (l grantList) Value() (driver.Value, error) {
	if len(l) == 0 {
		return nil, nil
	}
	text, err := json.Marshal(l)
	return string(text), err
}

// cleanGrants checks the grants that are asked for, and drops repeats. One that
// is held already may stay although its place has gone.
func (s *Service) cleanGrants(ctx context.Context, q database.Querier, asked, held []caller.Grant) ([]caller.Grant, error) {
	grants := []caller.Grant{}
	for i, grant := range asked {
		grant.Area = norm.NFC.String(grant.Area)
		if slices.Contains(grants, grant) {
			continue
		}
		if !slices.Contains(held, grant) {
			if err := s.checkPlace(ctx, q, fmt.Sprintf("grants[%d].", i), grant); err != nil {
				return nil, err
			}
		}
		grants = append(grants, grant)
	}
	return grants, nil
}

func (s *Service) checkPlace(ctx context.Context, q database.Querier, prefix string, grant caller.Grant) (err error) {
	field, exists := "", true
	switch {
	case grant.CityID != 0 && grant.Scope != caller.ScopeCatalog && grant.Scope != caller.ScopeOrders:
		return problem.Invalid(prefix+"city_id", "a city limits only the catalog and orders scopes").Because(problem.NotAllowed)
	case grant.Area != "" && grant.Scope != caller.ScopeDispatch:
		return problem.Invalid(prefix+"area", "an area limits only the dispatch scope").Because(problem.NotAllowed)
	case grant.CityID != 0:
		field = "city_id"
		exists, err = s.Cities.HasCity(ctx, q, grant.CityID)
	case grant.Area != "":
		field = "area"
		exists, err = s.Areas.HasArea(ctx, q, grant.Area)
	}
	if err == nil && !exists {
		return problem.Invalid(prefix+field, "no such place").Because("no_such_place")
	}
	return err
}

// withRights reads a console session's rights from MySQL at every call, so that
// no copy of them can be stale.
func (s *Sessions) withRights(ctx context.Context, who caller.Caller) (caller.Caller, error) {
	var admin, disabled, hasTOTP bool
	var grants grantList
	err := s.db.QueryRowContext(ctx, `SELECT admin, disabled, grants, totp_secret <> '' FROM OBO_TABLE_USER WHERE u_id = ?`, who.UserID).
		Scan(&admin, &disabled, &grants, &hasTOTP)
	switch {
	case err != nil:
		return caller.Caller{}, err
	case disabled:
		return caller.Caller{}, errSessionExpired
	case s.lacksSecondFactor(admin, grants, hasTOTP):
		who.GrantsWithheld = true
	case admin:
		who.Scopes = []caller.Scope{caller.ScopeAdmin}
	default:
		who.Grants = grants
	}
	return who, nil
}

// lacksSecondFactor reports whether KERB_STAFF_TOTP withholds an account's rights.
func (s *Sessions) lacksSecondFactor(admin bool, grants []caller.Grant, hasTOTP bool) bool {
	return s.staffNeedTOTP && !hasTOTP && (admin || len(grants) > 0)
}
