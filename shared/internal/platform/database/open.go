package database

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/go-sql-driver/mysql"
)

const errAccessDenied = 1045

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
	return open(cfg, connections, nil)
}

// Login supplies a user name and a password that may be rotated.
type Login interface {
	Credentials(context.Context) (username, password string, err error)
	// Refused says that the server turned the last credentials down.
	Refused()
}

// Endpoint is a server that is reached over TLS, such as RDS Proxy.
type Endpoint struct {
	Host     string
	Port     uint16
	Database string
	Login    Login
	// Roots, if set, replaces the system's certificate authorities.
	Roots func(context.Context) (*x509.CertPool, error)
}

// OpenEndpoint is Open for an Endpoint.
func OpenEndpoint(e Endpoint, connections int) (*DB, error) {
	cfg := mysql.NewConfig()
	cfg.Net, cfg.Addr, cfg.DBName = "tcp", net.JoinHostPort(e.Host, strconv.Itoa(int(e.Port))), e.Database
	cfg.TLS = &tls.Config{ServerName: e.Host, MinVersion: tls.VersionTLS12}
	// The driver hands each new connection its own copy of the configuration.
	err := cfg.Apply(mysql.BeforeConnect(func(ctx context.Context, cfg *mysql.Config) (err error) {
		if cfg.User, cfg.Passwd, err = e.Login.Credentials(ctx); err == nil && e.Roots != nil {
			cfg.TLS.RootCAs, err = e.Roots(ctx)
		}
		return err
	}))
	if err != nil {
		return nil, fmt.Errorf("configure MySQL: %w", err)
	}
	return open(cfg, connections, e.Login)
}

func open(cfg *mysql.Config, connections int, login Login) (*DB, error) {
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
	var silence watchdog
	cfg.DialFunc = silence.dial
	inner, err := mysql.NewConnector(cfg)
	if err != nil {
		return nil, fmt.Errorf("configure MySQL: %w", err)
	}
	silence.connector = inner
	pool := sql.OpenDB(connector{inner, login})
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	// A NAT gateway drops a connection that idles for 350 s, as one does
	// while Lambda has the process frozen.
	pool.SetConnMaxLifetime(5 * time.Minute)
	return &DB{pool}, nil
}

// connector puts each new connection in READ COMMITTED. Asking for it per
// transaction would pin a proxy connection.
type connector struct {
	driver.Connector
	login Login
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := c.Connector.Connect(ctx)
	if c.login != nil && hasNumber(err, errAccessDenied) {
		// The password may have been rotated since it was fetched.
		c.login.Refused()
		conn, err = c.Connector.Connect(ctx)
	}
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
