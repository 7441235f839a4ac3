package auth

import (
	"context"
	"unicode/utf8"

	"github.com/kerb/kerb/shared/internal/platform/database"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

const maxGuestNameLength = 64

// CreateGuest gives a user id to a caller who has no account. The row counts as
// deleted from the start, so no release lists it, edits it or lets it log in.
func (Directory) CreateGuest(ctx context.Context, tx *database.Tx, name, phone string) (int64, error) {
	name, err := cleanLabel("guest.name", name)
	switch {
	case err != nil:
		return 0, err
	case name == "":
		return 0, problem.Invalid("guest.name", "required").Because(problem.Required)
	case utf8.RuneCountInString(name) > maxGuestNameLength:
		return 0, problem.Invalid("guest.name", "must have at most %d characters", maxGuestNameLength).Because(problem.TooLong).WithLimit(maxGuestNameLength)
	}
	if phone, err = cleanPhone(phone); err != nil {
		return 0, problem.Invalid("guest.phone", phoneRule).Because("phone")
	}
	return database.Insert(ctx, tx, `
		INSERT INTO OBO_TABLE_USER (display_name, phone, password, guest, deleted_at) VALUES (?, ?, ?, TRUE, UTC_TIMESTAMP(6))`,
		name, phone, unusablePassword)
}
