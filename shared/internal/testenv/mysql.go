package testenv

import (
	"context"
	"crypto/rand"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/require"

	"github.com/kerb/kerb/shared/internal/localservers"
	"github.com/kerb/kerb/shared/internal/platform/database"
)

// ServerVariable names a MySQL server that all test packages share. Without it
// each package starts its own, which takes a few seconds.
const ServerVariable = "KERB_TEST_MYSQL_DSN"

var (
	stopServer = func() {}
	serverDSN  = sync.OnceValues(func() (dsn string, err error) {
		if dsn = os.Getenv(ServerVariable); dsn == "" {
			dsn, stopServer, err = StartServer(context.Background())
		}
		return dsn, err
	})
)

// Main is the TestMain of a package whose tests use MySQL.
func Main(m *testing.M) {
	m.Run()
	stopServer()
}

// StartServer starts a MySQL server for tests. Its time zone is not UTC, to
// expose code that relies on the server's.
func StartServer(ctx context.Context) (dsn string, stop func(), err error) {
	if err := localservers.Install(ctx, os.Stderr); err != nil {
		return "", func() {}, err
	}
	dir, err := os.MkdirTemp("", "kerb-test-mysql-")
	if err != nil {
		return "", func() {}, err
	}
	remove := func() { _ = os.RemoveAll(dir) }
	server, err := localservers.StartMySQL(ctx, localservers.MySQLOptions{Dir: dir, Disposable: true, Flags: []string{"--default-time-zone=+08:00"}})
	if err != nil {
		return "", remove, err
	}
	return server.DSN(), func() { server.Kill(); remove() }, nil
}

// EmptySchema creates a schema with no tables and returns its DSN.
func EmptySchema(t testing.TB) string {
	t.Helper()
	dsn, err := serverDSN()
	require.NoError(t, err)
	cfg, err := mysql.ParseDSN(dsn)
	require.NoError(t, err)
	cfg.DBName = "test_" + strings.ToLower(rand.Text())

	server := Open(t, dsn)
	_, err = server.ExecContext(t.Context(), "CREATE DATABASE "+cfg.DBName)
	require.NoError(t, err)
	t.Cleanup(func() {
		_, err := server.ExecContext(context.Background(), "DROP DATABASE "+cfg.DBName)
		require.NoError(t, err)
	})
	return cfg.FormatDSN()
}

// Open opens a pool that closes with the test.
func Open(t testing.TB, dsn string) *database.DB {
	t.Helper()
	db, err := database.Open(dsn, 24)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}
