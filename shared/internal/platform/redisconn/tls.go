package redisconn

import (
	"context"
	"crypto/tls"
	"net"
	"syscall"

	"github.com/redis/go-redis/v9"
)

// useTLS does nothing for a nil config.
func useTLS(options *redis.UniversalOptions, config *tls.Config) {
	if config == nil {
		return
	}
	dialer := &tls.Dialer{NetDialer: &net.Dialer{Timeout: options.DialTimeout}, Config: config}
	options.TLSConfig = config
	options.Dialer = func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, addr)
		if err != nil {
			return nil, err
		}
		return checkedConn{conn.(*tls.Conn)}, nil
	}
}

// checkedConn shows the pool the socket under TLS. The pool looks at a socket
// before reusing it, but not through TLS, so the first call after a failover
// would fail on a connection that the server closed long ago. With RESP2, an
// idle socket that has anything to read is simply replaced.
type checkedConn struct{ *tls.Conn }

func (c checkedConn) SyscallConn() (syscall.RawConn, error) {
	return c.NetConn().(*net.TCPConn).SyscallConn()
}
