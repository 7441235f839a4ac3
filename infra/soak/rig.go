package main

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"

	_ "github.com/go-sql-driver/mysql" // The checker opens its own pool.
	"github.com/redis/go-redis/v9"

	"github.com/kerb/kerb/shared/app/local"
)

// A rig is Kerb as a child process, on private servers that it reaches only
// through proxies that can be cut.
type rig struct {
	kerb       *kerbProcess
	servers    *local.Servers
	mysqlProxy proxy
	redisProxy proxy
	commitTrap *commitTrap

	// db and redis go straight to the servers.
	db    *sql.DB
	redis *redis.Client

	cleanups []func()
}

// startRig runs the kerb program with its files in dir. Its timeouts are short,
// so that offers and searches lapse within a run; vars override any setting.
func startRig(ctx context.Context, program, dir string, vars map[string]string) (_ *rig, err error) {
	r := &rig{}
	defer func() {
		if err != nil {
			r.close()
		}
	}()
	if err := r.startServers(ctx); err != nil {
		return nil, err
	}
	mysql, redis := r.servers.MySQL, r.servers.Redis
	r.kerb = &kerbProcess{program: program, dir: dir, vars: map[string]string{
		local.MySQLVariable:   strings.Replace(mysql.DSN(), mysql.Addr(), r.mysqlProxy.Listen, 1),
		local.RedisVariable:   strings.Replace(redis.URL(), redis.Addr(), r.redisProxy.Listen, 1),
		"KERB_RATE_LIMITS":    "off",
		"KERB_OFFER_TIMEOUT":  "2s",
		"KERB_SEARCH_TIMEOUT": "6s",
		"KERB_DRIVER_SILENCE": "5s",
	}}
	maps.Copy(r.kerb.vars, vars)
	r.onClose(func() {
		if r.kerb.process != nil {
			_ = r.kerb.kill() // A crash has been reported by now.
		}
	})
	if err := r.kerb.start(ctx); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *rig) startServers(ctx context.Context) (err error) {
	if r.servers, err = local.StartServers(ctx, local.ServerOptions{}); err != nil {
		return err
	}
	r.onClose(r.servers.Close)

	if r.db, err = sql.Open("mysql", r.servers.MySQL.DSN()+"?interpolateParams=true"); err != nil {
		return err
	}
	r.db.SetMaxIdleConns(0) // MySQL may be killed between any two uses.
	options, err := redis.ParseURL(r.servers.Redis.URL())
	if err != nil {
		return err
	}
	r.redis = redis.NewClient(options)
	r.onClose(func() { _, _ = r.db.Close(), r.redis.Close() })

	if r.mysqlProxy, err = newProxy(r.servers.MySQL.Addr()); err != nil {
		return err
	}
	r.onClose(r.mysqlProxy.Stop)
	if r.redisProxy, err = newProxy(r.servers.Redis.Addr()); err != nil {
		return err
	}
	r.onClose(r.redisProxy.Stop)
	r.commitTrap, err = r.mysqlProxy.trapCommits()
	return err
}

func (r *rig) onClose(cleanup func()) { r.cleanups = append(r.cleanups, cleanup) }

func (r *rig) close() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}
