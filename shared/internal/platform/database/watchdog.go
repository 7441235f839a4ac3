package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"net"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/singleflight"
)

const (
	// suspectAfter is how long a connection waits before the server is probed,
	// and probeTimeout how long the server then has to show that it is there.
	suspectAfter = 3 * time.Second
	probeTimeout = 5 * time.Second
)

// A watchdog ends statements that wait on a server that has gone silent, as a
// lost host does. A plain timeout would also end those that are only slow, such
// as a migration; so it asks whether the server still takes a new connection.
type watchdog struct {
	connector driver.Connector
	probes    singleflight.Group
}

// dial is the driver's DialFunc.
func (w *watchdog) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, addr)
	if err != nil {
		return nil, err
	}
	return watchedConn{conn.(socket), w}, nil
}

// isSilent logs in, because MySQL blocks a host that abandons many handshakes.
// A refusal is an answer too.
func (w *watchdog) isSilent() bool {
	_, err, _ := w.probes.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
		defer cancel()
		conn, err := w.connector.Connect(ctx)
		if err == nil {
			_ = conn.Close()
		}
		return nil, err
	})
	_, unreachable := errors.AsType[net.Error](err) // A passed deadline is one.
	return unreachable
}

// A socket keeps SyscallConn, with which the driver spots a closed connection.
type socket interface {
	net.Conn
	syscall.Conn
}

type watchedConn struct {
	socket
	watchdog *watchdog
}

func (c watchedConn) Read(p []byte) (int, error)  { return c.watch(c.socket.Read, p) }
func (c watchedConn) Write(p []byte) (int, error) { return c.watch(c.socket.Write, p) }

// watch closes the connection if the server is found silent while transfer waits.
func (c watchedConn) watch(transfer func([]byte) (int, error), p []byte) (int, error) {
	var done atomic.Bool
	timer := time.AfterFunc(suspectAfter, func() {
		for ; !done.Load(); time.Sleep(suspectAfter) {
			if c.watchdog.isSilent() && !done.Load() {
				_ = c.Close()
			}
		}
	})
	defer timer.Stop()
	defer done.Store(true)
	return transfer(p)
}
