package auth

import (
	"context"
	"slices"
	"strings"

	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
)

// partialScan is how many ids are searched for partial matches on a page that
// has exact ones. The next page goes on from there.
const partialScan = 200

type userQuery struct {
	cursor.Params
	Q               string `query:"q" maxLength:"256" doc:"Part of a username, display name, phone or email. Exact matches come first."`
	Driver          string `query:"driver" enum:"true,false"`
	DriverApproved  string `query:"driver_approved" enum:"true,false"`
	DriverSuspended string `query:"driver_suspended" enum:"true,false"`
	Staff           bool   `query:"staff" doc:"Only admins, and accounts with grants."`
}

// A lookup is a condition on accounts, and the index that serves it.
type lookup struct {
	index, test string
	args        []any
}

// listUsers pages through the exact matches of q and then through the others,
// each in order of id. A cursor is the last id, negated among the exact matches.
func (s *Service) listUsers(ctx context.Context, in *userQuery) (*httpapi.Reply[cursor.Page[User]], error) {
	after, err := cursor.After[int64](in.Params)
	if err != nil {
		return nil, err
	}
	var exact []int64
	if in.Q != "" && after <= 0 {
		if exact, err = in.find(ctx, s.DB, in.exactLookups(), in.filters(-after)); err != nil {
			return nil, err
		}
	}
	where := in.filters(max(after, 0))
	in.addPartialMatch(where)
	where.AddIf(len(exact) > 0, "u_id <= ?", partialScan)
	others, err := in.find(ctx, s.DB, in.listLookups(), where)
	if err != nil {
		return nil, err
	}
	users, err := staffViews(ctx, s.DB, slices.Concat(exact, others))
	if err != nil {
		return nil, err
	}
	page, err := cursor.Cut(in.Params, users, func(u User) int64 {
		if slices.Contains(exact, u.UserID) {
			return -u.UserID
		}
		return u.UserID
	})
	if err == nil && page.NextCursor == "" && len(exact) > 0 {
		page.NextCursor, err = cursorPastScan(ctx, s.DB)
	}
	return httpapi.JSON(page, err)
}

// cursorPastScan returns the cursor of the accounts beyond partialScan, if there are any.
func cursorPastScan(ctx context.Context, q database.Querier) (string, error) {
	last, err := database.Column[int64](q.QueryRowContext(ctx, `SELECT MAX(u_id) FROM OBO_TABLE_USER`))
	if err != nil || last <= partialScan {
		return "", err
	}
	return cursor.Encode(partialScan)
}

func (in *userQuery) filters(afterID int64) *database.Conditions {
	where := new(database.Conditions)
	where.Add("deleted_at IS NULL AND u_id > ?", afterID)
	where.AddIf(in.Driver != "", "driver = ?", yesNo(in.Driver == "true"))
	where.AddIf(in.DriverApproved != "", "driver_approved = ?", in.DriverApproved == "true")
	where.AddIf(in.DriverSuspended != "", isSuspended+" = ?", in.DriverSuspended == "true")
	where.AddIf(in.Staff, "admin OR has_grants")
	return where
}

func (in *userQuery) exactLookups() []lookup {
	typed := strings.TrimSpace(in.Q)
	spellings := []any{typed, strings.ToLower(typed)}
	lookups := []lookup{
		{"one_name_key", "name_key = ?", []any{[]byte(nameKey(typed))}},
		{"by_display_name", "display_name IN (?, ?) AND display_name <> ''", spellings},
		{"by_email", "email IN (?, ?)", spellings},
	}
	if phone, err := cleanPhone(typed); err == nil {
		digits := strings.TrimPrefix(phone, "+")
		lookups = append(lookups, lookup{"by_phone", "phone IN (?, ?)", []any{digits, "+" + digits}})
	}
	return lookups
}

// addPartialMatch keeps the accounts that hold q and are not among its exact matches.
func (in *userQuery) addPartialMatch(where *database.Conditions) {
	if in.Q == "" {
		return
	}
	containing := func(text string) string { return "%" + database.EscapeLike(text) + "%" }
	text, phone := containing(nameKey(in.Q)), in.Q
	if cleaned, err := cleanPhone(in.Q); err == nil {
		phone = cleaned
	}
	where.Add("name_key LIKE ? OR LOWER(display_name) LIKE ? OR LOWER(email) LIKE ? OR phone LIKE ? OR phone LIKE ?", text, text, text, text, containing(phone))
	for _, exact := range in.exactLookups() {
		where.Add("("+exact.test+") IS NOT TRUE", exact.args...)
	}
}

// listLookups returns the narrowest indexes that hold every account of the list.
func (in *userQuery) listLookups() []lookup {
	unapproved := lookup{index: "by_approval", test: "driver = 'yes' AND driver_approved = FALSE"}
	approved := lookup{index: "by_approval", test: "driver = 'yes' AND driver_approved = TRUE"}
	switch {
	case in.Staff:
		return []lookup{{index: "admins", test: "admin = TRUE"}, {index: "by_grants", test: "has_grants = TRUE"}}
	case in.DriverSuspended == "true", in.Driver == "true" && in.DriverApproved == "false":
		return []lookup{unapproved}
	case in.DriverApproved == "true":
		return []lookup{approved}
	case in.Driver == "true":
		return []lookup{unapproved, approved}
	}
	return []lookup{{index: "PRIMARY", test: "TRUE"}}
}

// find returns the first ids that any of the lookups gives, one more than a page.
func (in *userQuery) find(ctx context.Context, q database.Querier, lookups []lookup, where *database.Conditions) ([]int64, error) {
	var selects []string
	var args []any
	for _, l := range lookups {
		selects = append(selects, `(SELECT u_id FROM OBO_TABLE_USER FORCE INDEX (`+l.index+`) WHERE `+l.test+` AND `+where.SQL()+` ORDER BY u_id LIMIT ?)`)
		args = slices.Concat(args, l.args, where.Args(in.Limit+1))
	}
	ids, err := database.Collect(ctx, q, database.Column[int64], strings.Join(selects, " UNION "), args...)
	slices.Sort(ids)
	return ids[:min(len(ids), in.Limit+1)], err
}

// staffViews returns the accounts in the order of their ids in the list.
func staffViews(ctx context.Context, q database.Querier, ids []int64) ([]User, error) {
	list, args := database.In(ids)
	accounts, err := database.Collect(ctx, q, scanAccount, selectAccounts+` AND u_id IN `+list, args...)
	byID := make(map[int64]*account, len(accounts))
	for _, a := range accounts {
		byID[a.UserID] = a
	}
	var users []User
	for _, id := range ids {
		if a, ok := byID[id]; ok {
			users = append(users, a.staffView())
		}
	}
	return users, err
}
