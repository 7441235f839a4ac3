package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// mysqlConn is the part of the driver's connection that Kerb uses.
type mysqlConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ExecerContext
	driver.QueryerContext
	driver.NamedValueChecker
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

// A conn is one connection. It describes each failure as a *remote.Error, and
// keeps the server from ending it for as long as a running process is using it.
//
// The server ends a connection that is silent for the idle limit, which rolls
// back the transaction of a frozen process. A process that is only slow sends
// heartbeats instead, from when it takes the connection until it gives it back.
type conn struct {
	mysqlConn
	idleLimit time.Duration
	heartbeat *time.Timer
	borrowed  atomic.Bool

	// wire keeps a heartbeat apart from the borrower's statements, and guards reading and lastUsed.
	wire sync.Mutex
	// reading is set while a query's rows are open, when nothing may be sent.
	reading bool
	// inTx is set from BEGIN until COMMIT or ROLLBACK, and aborted once the server
	// has rolled that transaction back. It would then commit each later
	// statement by itself, so none is sent.
	inTx    bool
	aborted error
	// lastUsed is by the wall clock, as the monotonic one may stop while a process is frozen.
	lastUsed time.Time
}

func newConn(inner mysqlConn, idleLimit time.Duration) *conn {
	c := &conn{mysqlConn: inner, idleLimit: idleLimit, lastUsed: time.Now().Round(0)}
	c.heartbeat = time.AfterFunc(idleLimit, c.beat)
	c.borrow()
	return c
}

// reuseLimit is how long a connection may rest in the pool, with a margin for
// the next statement to reach the server.
func reuseLimit(idleLimit time.Duration) time.Duration { return idleLimit * 2 / 3 }

func (c *conn) borrow() {
	c.borrowed.Store(true)
	c.scheduleBeat()
}

func (c *conn) scheduleBeat() { c.heartbeat.Reset(c.idleLimit / 5) }

func (c *conn) giveBack() {
	c.borrowed.Store(false)
	c.heartbeat.Stop()
}

// beat sends a statement, since a proxy might answer a ping by itself. If that
// fails, so will the borrower's next statement.
func (c *conn) beat() {
	if !c.borrowed.Load() {
		return
	}
	c.scheduleBeat()
	if !c.wire.TryLock() {
		return
	}
	defer c.wire.Unlock()
	if c.reading {
		return
	}
	c.lastUsed = time.Now().Round(0)
	ctx, cancel := context.WithTimeout(context.Background(), c.idleLimit)
	defer cancel()
	if _, err := c.mysqlConn.ExecContext(ctx, "DO 0", nil); err != nil {
		c.giveBack()
	}
}

// run makes one exchange with the server.
func (c *conn) run(statement string, exchange func() error) error {
	c.wire.Lock()
	defer c.wire.Unlock()
	err := exchange()
	c.lastUsed = time.Now().Round(0)
	err = describe(statement, err)
	if c.inTx && c.aborted == nil && endsTransaction(err) {
		c.aborted = err
	}
	return err
}

// runStatement is run, unless the transaction was aborted.
func (c *conn) runStatement(statement string, exchange func() error) error {
	if c.aborted != nil {
		return c.aborted
	}
	return c.run(statement, exchange)
}

// ResetSession is called as the pool lends the connection. On driver.ErrBadConn
// the pool takes another. Its own limit on idleness is kept by a timer, which
// doesn't run while Lambda has the process frozen.
func (c *conn) ResetSession(ctx context.Context) error {
	c.wire.Lock()
	defer c.wire.Unlock()
	if time.Since(c.lastUsed) > reuseLimit(c.idleLimit) {
		return driver.ErrBadConn
	}
	c.borrow()
	return c.mysqlConn.ResetSession(ctx)
}

// IsValid is called as the connection returns to the pool.
func (c *conn) IsValid() bool {
	c.giveBack()
	c.wire.Lock()
	defer c.wire.Unlock()
	return c.mysqlConn.IsValid()
}

func (c *conn) Close() error {
	c.giveBack()
	return c.run("close", c.mysqlConn.Close)
}

func (c *conn) Ping(ctx context.Context) error {
	return c.run("ping", func() error { return c.mysqlConn.Ping(ctx) })
}

func (c *conn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (result driver.Result, err error) {
	err = c.runStatement(query, func() error {
		result, err = c.mysqlConn.ExecContext(ctx, query, args)
		return err
	})
	return result, err
}

func (c *conn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	rows := &connRows{conn: c, query: query}
	err := c.runStatement(query, func() (err error) {
		rows.Rows, err = c.mysqlConn.QueryContext(ctx, query, args)
		c.reading = c.reading || err == nil
		return err
	})
	return rows, err
}

func (c *conn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx := connTx{conn: c}
	err := c.run("BEGIN", func() (err error) {
		tx.inner, err = c.mysqlConn.BeginTx(ctx, options)
		c.inTx = err == nil
		return err
	})
	return tx, err
}

type connTx struct {
	inner driver.Tx
	conn  *conn
}

func (tx connTx) Commit() error {
	if aborted := tx.conn.aborted; aborted != nil {
		return errors.Join(aborted, tx.Rollback())
	}
	return tx.end("COMMIT", tx.inner.Commit)
}

func (tx connTx) Rollback() error { return tx.end("ROLLBACK", tx.inner.Rollback) }

func (tx connTx) end(statement string, exchange func() error) error {
	tx.conn.inTx, tx.conn.aborted = false, nil
	return tx.conn.run(statement, exchange)
}

type connRows struct {
	driver.Rows
	conn  *conn
	query string
}

func (r *connRows) Next(dest []driver.Value) error {
	err := r.Rows.Next(dest)
	if err == nil || err == io.EOF { //nolint:errorlint // Only the bare value marks the end of the rows.
		return err
	}
	return r.conn.run(r.query, func() error { return err })
}

func (r *connRows) Close() error {
	return r.conn.run(r.query, func() error {
		r.conn.reading = false
		return r.Rows.Close()
	})
}
