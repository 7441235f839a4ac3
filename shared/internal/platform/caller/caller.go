// Package caller says who is calling, in terms that all domains share.
package caller

import (
	"slices"
	"strings"
)

// Role is the kind of credential that a caller showed.
type Role string

// The first three are sessions; the others are keys.
const (
	Passenger Role = "passenger"
	Driver    Role = "driver"
	Console   Role = "console"
	Key       Role = "key" // made by an admin, with scopes
	App       Role = "app" // a queue application's; only the queue knows these
)

// Scope is a right that a key may carry.
type Scope string

// ScopeAdmin includes the others.
const (
	ScopeCatalog Scope = "catalog"
	ScopeOrders  Scope = "orders"
	ScopeAdmin   Scope = "admin"
)

// Caller is an authenticated caller. The zero value is nobody.
type Caller struct {
	Role Role
	// UserID is the session's account, or the admin who made the key.
	UserID   int64
	Username string
	// Scopes are a key's, or ScopeAdmin for an admin's console session.
	Scopes []Scope
	// AppID names the application of an App caller.
	AppID string

	// SessionID is the digest of the session's token, and SessionKey the name of
	// its Redis hash. Neither may reach a reply.
	SessionID, SessionKey string
	// DriverApproved says whether a driver may take rides.
	DriverApproved bool
}

// Has reports whether the caller holds a scope.
func (c Caller) Has(scope Scope) bool {
	return slices.Contains(c.Scopes, scope) || slices.Contains(c.Scopes, ScopeAdmin)
}

// IsAdmin reports whether the caller has an admin's rights.
func (c Caller) IsAdmin() bool { return c.Has(ScopeAdmin) }

// Rule says who may call a route: whoever has one of the roles, or the scope.
// The zero rule admits nobody.
type Rule struct {
	Roles []Role
	Scope Scope
	// Public routes are served without a look at the caller's token.
	Public bool
}

// Rules that most domains need.
var (
	Anyone = Rule{Public: true}
	Admins = Rule{Scope: ScopeAdmin}
)

// Roles admits callers with any of the given roles.
func Roles(roles ...Role) Rule { return Rule{Roles: roles} }

// Or also admits callers with the given scope.
func (r Rule) Or(scope Scope) Rule {
	r.Scope = scope
	return r
}

// Admits reports whether c may call.
func (r Rule) Admits(c Caller) bool {
	return r.Public || slices.Contains(r.Roles, c.Role) || r.Scope != "" && c.Has(r.Scope)
}

// String lists the credentials that the rule admits.
func (r Rule) String() string {
	var who []string
	for _, role := range r.Roles {
		if role == App {
			who = append(who, "an app's key")
		} else {
			who = append(who, "a "+string(role)+" session")
		}
	}
	if r.Scope != "" {
		who = append(who, "an admin's console session", "a key with the "+string(r.Scope)+" scope")
	}
	return strings.Join(who, " or ")
}

// Profile is what other domains may know about an account.
type Profile struct {
	// Name is the display name, or else the username.
	Name    string
	Phone   string
	Vehicle string
}
