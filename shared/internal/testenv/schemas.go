package testenv

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/platform/database"
)

// MigratedSchema returns the DSN of a schema that is the test's alone, holding
// exactly what the migrations leave. The test may change anything in it.
//
// Migrating costs more than most tests do, so a finished test's schema passes to
// the next test of the same process, with the tables that it changed rebuilt.
// Processes share nothing, so they may differ in their migrations, or be killed.
func MigratedSchema(t testing.TB) string {
	t.Helper()
	return idleSchemas.lend(t).dsn
}

var idleSchemas schemaPool

// schemaPool holds the migrated schemas that no test is using.
type schemaPool struct {
	mu   sync.Mutex
	idle []*migratedSchema
	// retired schemas can't be reused, and are only kept to be dropped.
	retired []*migratedSchema
}

func (p *schemaPool) lend(t testing.TB) *migratedSchema {
	t.Helper()
	s, err := p.take(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, s)
	})
	return s
}

func (p *schemaPool) take(ctx context.Context) (*migratedSchema, error) {
	s := p.pop()
	if s == nil {
		return migrateNewSchema(ctx)
	}
	err := withConnection(s.dsn, func(db *database.DB) error { return s.reset(ctx, db) })
	if errors.Is(err, errNotReusable) {
		p.mu.Lock()
		p.retired = append(p.retired, s)
		p.mu.Unlock()
		return p.take(ctx)
	}
	return s, err
}

func (p *schemaPool) pop() (s *migratedSchema) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) > 0 {
		s, p.idle = p.idle[0], p.idle[1:]
	}
	return s
}

// dropAll is for when the last test has ended.
func (p *schemaPool) dropAll() (err error) {
	for _, s := range slices.Concat(p.idle, p.retired) {
		err = errors.Join(err, dropSchema(s.dsn))
	}
	return err
}
