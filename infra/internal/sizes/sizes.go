// Package sizes lists the shapes of the servers' stack, and the way from one to another.
package sizes

import "slices"

// A Size is one shape of the stack.
type Size struct {
	Name         string
	DatabaseType string
	RedisType    string
	RedisNodes   float64
	// Failover lets a Redis replica take over by itself.
	Failover bool
	// Standby adds a second database and NAT gateway in the other zone.
	Standby    bool
	BackupDays float64
}

// ladder runs from the smaller size to the larger. ElastiCache takes one change
// in an update, so each rung differs from the last in one thing about Redis.
var ladder = []Size{
	{Name: "small", DatabaseType: "t4g.small", RedisType: "cache.t4g.micro", RedisNodes: 1, BackupDays: 7},
	{Name: "small-replica", DatabaseType: "t4g.small", RedisType: "cache.t4g.micro", RedisNodes: 2, BackupDays: 7},
	{Name: "small-failover", DatabaseType: "t4g.small", RedisType: "cache.t4g.micro", RedisNodes: 2, Failover: true, BackupDays: 7},
	{Name: "multi-az", DatabaseType: "m7g.large", RedisType: "cache.m7g.large", RedisNodes: 2, Failover: true, Standby: true, BackupDays: 14},
}

func rung(name string) int {
	return slices.IndexFunc(ladder, func(s Size) bool { return s.Name == name })
}

// Named looks a size up.
func Named(name string) (size Size, known bool) {
	if i := rung(name); i >= 0 {
		return ladder[i], true
	}
	return Size{}, false
}

// Steps names the sizes to deploy in turn, of which the last is to. A new stack,
// whose from is "", is built in one step.
func Steps(from, to string) (steps []string) {
	at, goal := rung(from), rung(to)
	if at < 0 || goal < 0 || at == goal {
		return []string{to}
	}
	direction := 1
	if goal < at {
		direction = -1
	}
	for at != goal {
		at += direction
		steps = append(steps, ladder[at].Name)
	}
	return steps
}
