package local

import (
	"context"
	"os"
	"path/filepath"

	"github.com/kerb/kerb/shared/internal/platform/servers"
)

// StartConfiguredServers starts temporary servers with further flags for MySQL
// and further lines for redis.conf, such as those that turn TLS on. A server
// whose list is nil is left out.
func StartConfiguredServers(ctx context.Context, mysqlFlags, redisConfig []string) (*Servers, error) {
	if err := servers.Install(ctx, os.Stderr); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "kerb-")
	if err != nil {
		return nil, err
	}
	s := &Servers{temporaryDir: dir}
	if redisConfig != nil {
		s.Redis, err = servers.StartRedis(ctx, servers.RedisOptions{Dir: filepath.Join(dir, "redis"), Config: redisConfig})
	}
	if err == nil && mysqlFlags != nil {
		s.MySQL, err = servers.StartMySQL(ctx, servers.MySQLOptions{Dir: filepath.Join(dir, "mysql"), Disposable: true, Flags: mysqlFlags})
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}
