package mq

import (
	"context"
	"fmt"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// approval is the state of an app or a subscription.
type approval string

const (
	awaiting approval = "pending"
	approved approval = "approved"
	rejected approval = "rejected"
)

// App is a producer, a consumer, or both.
type App struct {
	AppID     string    `json:"app_id"`
	State     approval  `json:"state" enum:"pending,approved,rejected"`
	OwnerID   int64     `json:"owner_id" doc:"0 for the app kerb, which belongs to the admins."`
	OwnerName string    `json:"owner_name"`
	CreatedAt time.Time `json:"created_at"`

	rowID       int64
	ownerActive bool
}

// AppRequest applies for an app.
type AppRequest struct {
	AppID string `json:"app_id" pattern:"^[a-z0-9][a-z0-9._-]{0,63}$" patternDescription:"1 to 64 of a-z 0-9 . _ -, starting with a letter or digit"`
}

const selectApps = `SELECT id, app_id, state, owner_id, owner_active, create_time FROM mq_registed_app `

func scanApp(row database.Row) (app App, err error) {
	err = row.Scan(&app.rowID, &app.AppID, &app.State, &app.OwnerID, &app.ownerActive, &app.CreatedAt)
	return app, err
}

func (s *Service) createApp(ctx context.Context, in *struct{ Body AppRequest }) (*httpapi.Reply[App], error) {
	owner := httpapi.Caller(ctx)
	if !owner.IsAdmin() {
		if err := checkRoom(ctx, s.db, maxAppsPerOwner, "an account may own %d apps; delete one first",
			`SELECT COUNT(live_name) FROM mq_registed_app WHERE owner_id = ?`, owner.UserID); err != nil {
			return nil, err
		}
	}
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO mq_registed_app (app_id, revision, owner_id, create_user_id, last_update_user_id) VALUES (?, ?, ?, ?, ?)`,
		in.Body.AppID, newRevision(), owner.UserID, owner.UserID, owner.UserID)
	if database.IsDuplicate(err) {
		return nil, problem.Conflict("name_taken", "an app has this name already").At("app_id")
	}
	if err != nil {
		return nil, err
	}
	return s.getApp(ctx, &AppPath{in.Body.AppID})
}

func (s *Service) getApp(ctx context.Context, in *AppPath) (*httpapi.Reply[App], error) {
	app, err := ownApp(ctx, s.db, *in, database.NoLock)
	if err != nil {
		return nil, err
	}
	apps := []App{app}
	err = s.nameOwners(ctx, apps)
	return httpapi.JSON(apps[0], err)
}

type appFilter struct {
	cursor.Params
	Prefix string `query:"prefix" maxLength:"64"`
	State  string `query:"state" enum:"pending,approved,rejected"`
}

func (s *Service) listApps(ctx context.Context, in *appFilter) (*httpapi.Reply[cursor.Page[App]], error) {
	after, err := cursor.After[string](in.Params)
	if err != nil {
		return nil, err
	}
	who := httpapi.Caller(ctx)
	var where database.Conditions
	where.Add("live_name > ? AND live_name LIKE ?", after, database.EscapeLike(in.Prefix)+"%")
	where.AddIf(who.Role == caller.App, "live_name = ?", who.AppID)
	where.AddIf(who.Role != caller.App && !who.IsAdmin(), "owner_id = ?", who.UserID)
	where.AddIf(in.State != "", "state = ?", in.State)
	apps, err := database.Collect(ctx, s.db, scanApp, selectApps+`WHERE `+where.SQL()+` ORDER BY live_name LIMIT ?`, where.Args(in.Limit+1)...)
	if err != nil {
		return nil, err
	}
	if err := s.nameOwners(ctx, apps); err != nil {
		return nil, err
	}
	return httpapi.JSON(cursor.Cut(in.Params, apps, func(a App) string { return a.AppID }))
}

func (s *Service) nameOwners(ctx context.Context, apps []App) error {
	owners := make([]int64, len(apps))
	for i, app := range apps {
		owners[i] = app.OwnerID
	}
	profiles, err := s.directory.Profiles(ctx, s.db, owners)
	for i := range apps {
		apps[i].OwnerName = profiles[apps[i].OwnerID].Name
	}
	return err
}

// decideOnApp returns the handler that gives an app the decision.
func (s *Service) decideOnApp(decision approval) func(context.Context, *AppPath) (*httpapi.Reply[App], error) {
	return func(ctx context.Context, in *AppPath) (*httpapi.Reply[App], error) {
		if in.AppID == ownAppID && decision == rejected {
			return nil, errReserved("the app kerb can't be rejected")
		}
		app, err := ownApp(ctx, s.db, *in, database.NoLock)
		if err != nil {
			return nil, err
		}
		if _, err := s.db.ExecContext(ctx, `UPDATE mq_registed_app SET state = ?, last_update_user_id = ? WHERE id = ?`,
			decision, actor(ctx), app.rowID); err != nil {
			return nil, err
		}
		if app.State == rejected && decision == approved {
			s.wake(ctx, 0)
		}
		return s.getApp(ctx, in)
	}
}

// deleteApp also ends other apps' subscriptions to the app's topics. The
// schedule removes the messages and results.
func (s *Service) deleteApp(ctx context.Context, in *AppPath) (*httpapi.None, error) {
	return nil, s.db.InTx(ctx, func(tx *database.Tx) error {
		app, err := ownApp(ctx, tx, *in, database.WaitForLock)
		if err != nil {
			return err
		}
		if app.AppID == ownAppID {
			return errReserved("the app kerb can't be deleted")
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM mq_app_key WHERE app_row_id = ?`, app.rowID); err != nil {
			return err
		}
		producers, err := database.Collect(ctx, tx, database.Column[string],
			`SELECT DISTINCT app_id FROM mq_consumer_topic_relation WHERE consumer_id = ? AND status = 'A'`, app.AppID)
		if err != nil {
			return err
		}
		if err := invalidateRecipients(ctx, tx, producers...); err != nil {
			return err
		}
		if err := markDeleted(ctx, tx, "mq_topic_info", `app_id = ?`, app.AppID); err != nil {
			return err
		}
		if err := markDeleted(ctx, tx, "mq_consumer_topic_relation", `? IN (app_id, consumer_id)`, app.AppID); err != nil {
			return err
		}
		return markDeleted(ctx, tx, "mq_registed_app", `id = ?`, app.rowID)
	})
}

func markDeleted[T int64 | string](ctx context.Context, q database.Querier, table, where string, key T) error {
	_, err := q.ExecContext(ctx, `UPDATE `+table+` SET status = 'X', last_update_user_id = ? WHERE status = 'A' AND `+where, actor(ctx), key)
	return err
}

// SetOwnerActive stops or restarts all apps of an account: their keys, their
// pulls and the pushes to them. Their messages wait meanwhile.
func (s *Service) SetOwnerActive(ctx context.Context, tx *database.Tx, userID int64, active bool) error {
	changed, err := database.Changed(ctx, tx, `UPDATE mq_registed_app SET owner_active = ? WHERE owner_id = ?`, active, userID)
	if err != nil {
		return fmt.Errorf("switch an owner's apps: %w", err)
	}
	if active && changed > 0 {
		s.wakeAfterCommit(ctx, tx, 0)
	}
	return nil
}
