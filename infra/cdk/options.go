package main

import (
	"fmt"
	"strings"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsrds"
)

// size is one of the two shapes that the stack comes in.
type size struct {
	name         string
	databaseType string
	redisType    string
	// standby adds a second database, Redis node and NAT gateway in the other zone.
	standby    bool
	backupDays float64
}

var sizes = map[string]size{
	"small":    {name: "small", databaseType: "t4g.small", redisType: "cache.t4g.micro", backupDays: 7},
	"multi-az": {name: "multi-az", databaseType: "m7g.large", redisType: "cache.m7g.large", standby: true, backupDays: 14},
}

// perZone is how many to build of something that a standby doubles.
func (s size) perZone() float64 {
	if s.standby {
		return zoneCount
	}
	return 1
}

var proxyAuthTypes = map[string]awsrds.ClientPasswordAuthType{
	"sha2":   awsrds.ClientPasswordAuthType_MYSQL_CACHING_SHA2_PASSWORD,
	"native": awsrds.ClientPasswordAuthType_MYSQL_NATIVE_PASSWORD,
}

// options are the choices given to `cdk -c name=value`.
type options struct {
	stack string
	size  size
	// zones is empty to take the region's first two.
	zones     []string
	proxyAuth string
}

func readOptions(app awscdk.App) (options, error) {
	get := func(name, fallback string) string {
		if value, _ := app.Node().TryGetContext(&name).(string); value != "" {
			return value
		}
		return fallback
	}

	opts := options{stack: get("stack", "kerb-data"), proxyAuth: get("proxyAuth", "sha2")}
	var known bool
	if opts.size, known = sizes[get("size", "small")]; !known {
		return opts, fmt.Errorf("size is %q: use small or multi-az", get("size", ""))
	}
	if _, known = proxyAuthTypes[opts.proxyAuth]; !known {
		return opts, fmt.Errorf("proxyAuth is %q: use sha2 or native", opts.proxyAuth)
	}
	if zones := get("zones", ""); zones != "" {
		if opts.zones = strings.Split(zones, ","); len(opts.zones) != zoneCount {
			return opts, fmt.Errorf("zones is %q: name two, such as us-east-1a,us-east-1b", zones)
		}
	}
	return opts, nil
}
