package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"time"

	"github.com/go-sql-driver/mysql"
)

// dialTimeout bounds connecting and the handshake, so that a server that is
// down costs a caller a quick refusal.
const dialTimeout = 3 * time.Second

// Open prepares a pool of at most the given number of connections. Nothing
// connects until the first statement.
func Open(dsn string, connections int) (*DB, error) {
	cfg, err := mysql.ParseDSN(dsn)
	if err != nil || cfg.DBName == "" {
		// The driver's message may quote the password.
		return nil, errors.New("KERB_MYSQL_DSN must look like user:password@tcp(host:3306)/database")
	}
	// Without this every statement is prepared, which pins a proxy connection.
	cfg.InterpolateParams = true
	cfg.ParseTime = true
	cfg.Loc = time.UTC
	cfg.RejectReadOnly = true
	cfg.ClientFoundRows = false
	cfg.MultiStatements = false
	cfg.Logger = &mysql.NopLogger{}
	// RDS Proxy tracks each of these, so none pins a connection.
	cfg.Params = map[string]string{
		"time_zone":                "'+00:00'",
		"sql_mode":                 "'STRICT_ALL_TABLES,NO_ZERO_DATE,NO_ZERO_IN_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION'",
		"auto_increment_increment": "1",
	}
	if err := cfg.Apply(mysql.Charset("utf8mb4", "utf8mb4_bin"), mysql.TimeTruncate(time.Microsecond)); err != nil {
		return nil, fmt.Errorf("configure MySQL: %w", err)
	}
	inner, err := mysql.NewConnector(cfg)
	if err != nil {
		return nil, fmt.Errorf("configure MySQL: %w", err)
	}
	pool := sql.OpenDB(connector{inner})
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	// A NAT gateway drops a connection that idles for 350 s, as one does
	// while Lambda has the process frozen.
	pool.SetConnMaxLifetime(5 * time.Minute)
	return &DB{pool}, nil
}

// connector puts each new connection in READ COMMITTED. Asking for it per
// transaction would pin a proxy connection.
type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errConnect, err)
	}
	const isolate = "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED"
	if _, err := conn.(driver.ExecerContext).ExecContext(ctx, isolate, nil); err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("%w: %w", errConnect, err)
	}
	return conn, nil
}
