package auth

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/cursor"
	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/httpapi"
	"github.com/kerb/kerb/shared/internal/platform/problem"
	"github.com/kerb/kerb/shared/internal/platform/secret"
)

const (
	keyPrefix = "kerb_key_"
	// maxKeys is how many keys one admin may have made.
	maxKeys = 1000
)

// KeyRequest asks for a key.
type KeyRequest struct {
	Name   string         `json:"name" minLength:"1" maxLength:"64"`
	Scopes []caller.Scope `json:"scopes" minItems:"1" maxItems:"16" enum:"catalog,orders,admin"`
}

// Key lets a program call with some of an admin's rights. It works only while
// the admin who made it remains one.
type Key struct {
	ID        int64          `json:"id"`
	Name      string         `json:"name"`
	Scopes    []caller.Scope `json:"scopes" enum:"catalog,orders,admin"`
	CreatedBy int64          `json:"created_by"`
	CreatedAt time.Time      `json:"created_at"`
	Key       string         `json:"key,omitempty" doc:"Shown only when the key is made."`
}

func (s *Service) createKey(ctx context.Context, in *struct{ Body KeyRequest }) (*httpapi.Reply[Key], error) {
	var key Key
	maker := httpapi.Caller(ctx).UserID
	err := s.withAccount(ctx, maker, func(tx *database.Tx, _ *account) (err error) {
		key, err = insertKey(ctx, tx, maker, in.Body)
		return err
	})
	return httpapi.JSON(key, err)
}

func insertKey(ctx context.Context, q database.Querier, maker int64, request KeyRequest) (Key, error) {
	name, err := cleanLabel("name", request.Name)
	if err != nil {
		return Key{}, err
	}
	if name == "" {
		return Key{}, problem.Invalid("name", "required")
	}
	var count int
	if err := q.QueryRowContext(ctx, `SELECT COUNT(*) FROM auth_key WHERE created_by = ?`, maker).Scan(&count); err != nil {
		return Key{}, err
	}
	if count >= maxKeys {
		return Key{}, problem.Conflict("limit_reached", "an admin may have %d keys; delete one first", maxKeys)
	}
	key := Key{
		Name: name, CreatedBy: maker, CreatedAt: time.Now().UTC().Truncate(time.Microsecond), Key: secret.New(keyPrefix),
	}
	var scopes []string
	for _, scope := range request.Scopes {
		if !slices.Contains(key.Scopes, scope) {
			key.Scopes, scopes = append(key.Scopes, scope), append(scopes, string(scope))
		}
	}
	key.ID, err = database.Insert(ctx, q, `INSERT INTO auth_key (digest, name, scopes, created_by, created_at) VALUES (?, ?, ?, ?, ?)`,
		secret.Digest(key.Key), key.Name, strings.Join(scopes, ","), key.CreatedBy, key.CreatedAt)
	return key, err
}

func (s *Service) listKeys(ctx context.Context, in *cursor.Params) (*httpapi.Reply[cursor.Page[Key]], error) {
	after, err := cursor.After[int64](*in)
	if err != nil {
		return nil, err
	}
	keys, err := database.Collect(ctx, s.DB, func(row database.Row) (Key, error) {
		var key Key
		var scopes string
		err := row.Scan(&key.ID, &key.Name, &scopes, &key.CreatedBy, &key.CreatedAt)
		key.Scopes = parseScopes(scopes)
		return key, err
	}, `SELECT id, name, scopes, created_by, created_at FROM auth_key WHERE id > ? ORDER BY id LIMIT ?`, after, in.Limit+1)
	if err != nil {
		return nil, err
	}
	return httpapi.JSON(cursor.Cut(*in, keys, func(k Key) int64 { return k.ID }))
}

type keyPath struct {
	ID int64 `path:"id"`
}

func (s *Service) deleteKey(ctx context.Context, in *keyPath) (*httpapi.None, error) {
	deleted, err := database.Changed(ctx, s.DB, `DELETE FROM auth_key WHERE id = ?`, in.ID)
	if err == nil && deleted == 0 {
		err = problem.NotFound("no such key")
	}
	return nil, err
}

func (s *Sessions) authenticateKey(ctx context.Context, key string) (caller.Caller, error) {
	who := caller.Caller{Role: caller.Key}
	var scopes string
	err := s.db.QueryRowContext(ctx, `
		SELECT u.u_id, u.u_name, k.scopes
		FROM auth_key k JOIN OBO_TABLE_USER u ON u.u_id = k.created_by
		WHERE k.digest = ? AND u.admin AND NOT u.disabled`, secret.Digest(key)).Scan(&who.UserID, &who.Username, &scopes)
	if errors.Is(err, sql.ErrNoRows) {
		return caller.Caller{}, problem.Unauthorized("unauthenticated", "Authorization: this key was deleted, or its maker is no longer an admin")
	}
	if err != nil {
		return caller.Caller{}, fmt.Errorf("check key: %w", err)
	}
	who.Scopes = parseScopes(scopes)
	return who, nil
}

func parseScopes(list string) []caller.Scope {
	var scopes []caller.Scope
	for scope := range strings.SplitSeq(list, ",") {
		scopes = append(scopes, caller.Scope(scope))
	}
	return scopes
}
