package testenv

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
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

// poolSize is the most connections that a test's pool opens.
const poolSize = 24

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
	if err := idleSchemas.dropAll(); err != nil {
		fmt.Fprintln(os.Stderr, "drop the tests' schemas:", err)
	}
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
	dsn, err := createSchema(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, dropSchema(dsn)) })
	return dsn
}

func createSchema(ctx context.Context) (dsn string, err error) {
	server, err := serverDSN()
	if err != nil {
		return "", err
	}
	cfg, err := mysql.ParseDSN(server)
	if err != nil {
		return "", err
	}
	cfg.DBName = "test_" + strings.ToLower(rand.Text())
	return cfg.FormatDSN(), withConnection(server, func(db *database.DB) error {
		_, err := db.ExecContext(ctx, "CREATE DATABASE "+cfg.DBName)
		return err
	})
}

func dropSchema(dsn string) error {
	cfg, err := mysql.ParseDSN(dsn)
	if err != nil {
		return err
	}
	return withConnection(dsn, func(db *database.DB) error {
		_, err := db.ExecContext(context.Background(), "DROP DATABASE "+cfg.DBName)
		return err
	})
}

func withConnection(dsn string, use func(*database.DB) error) error {
	db, err := database.Open(dsn, 1)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}

// Open opens a pool that closes with the test.
func Open(t testing.TB, dsn string) *database.DB {
	t.Helper()
	db, err := database.Open(dsn, poolSize)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}
