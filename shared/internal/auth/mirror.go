package auth

import (
	"context"

	"github.com/kerb/kerb/shared/internal/platform/caller"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// SessionKeys returns the key of each account's passenger or driver session. An
// account that has none is absent; a listed session may have expired.
func (s *Sessions) SessionKeys(ctx context.Context, q database.Querier, role caller.Role, userIDs []int64) (map[int64]string, error) {
	keys := make(map[int64]string, len(userIDs))
	in, args := database.In(userIDs)
	err := database.Each(ctx, q, func(row database.Row) error {
		var userID int64
		var id string
		err := row.Scan(&userID, &id)
		keys[userID] = sessionKey(role, id)
		return err
	}, `SELECT user_id, session_id FROM auth_session WHERE user_id IN `+in+` AND role = ?`, append(args, role)...)
	return keys, err
}
