// Package personal is how a domain takes part in exporting and erasing what Kerb
// holds about a person.
package personal

import (
	"context"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// Holder is a domain that holds something about people.
type Holder interface {
	PersonalLists() []List
	// ErasePerson runs in the transaction that erases the account, under its lock.
	// It must be safe to repeat.
	ErasePerson(ctx context.Context, tx *database.Tx, userID int64) error
}

// List is one kind of a person's records, such as their rides.
type List struct {
	Name string
	// Read returns up to limit of the records after afterID, in the order of their ids.
	Read func(ctx context.Context, userID, afterID int64, limit int) ([]Record, error)
}

// Record is one thing, as the API shows it to that person.
type Record struct {
	ID    int64
	Value any
}
