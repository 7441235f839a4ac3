package auth

import (
	"strings"

	"github.com/kerb/kerb/shared/internal/platform/caller"
)

// MayHaveScopes reports whether a token has the form of a key or a console
// session's. A public route that shows staff more asks this first, and so
// spares passengers and drivers the trip to Redis.
func (s *Sessions) MayHaveScopes(token string) bool {
	return strings.HasPrefix(token, keyPrefix) || strings.HasPrefix(token, sessionKinds[caller.Console].tokenPrefix)
}
