package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kerb/kerb/infra/internal/sizes"
)

// zonesWithoutProxy are the availability zones, by id, that lack RDS Proxy.
var zonesWithoutProxy = []string{"use1-az3", "usw1-az2"}

// serverPlan says whose servers the functions will use.
type serverPlan struct {
	// own is set for a team's existing servers, with which CDK has no part.
	own bool
	// isNew is set if CDK has yet to build them.
	isNew bool
}

func (d *deployment) dataStack() string { return d.stack + "-data" }

func (d *deployment) planServers(ctx context.Context, functions stack, parameters map[string]string) (serverPlan, error) {
	data, err := d.describe(ctx, d.dataStack())
	if err != nil {
		return serverPlan{}, err
	}

	host := cmp.Or(parameters["MysqlHost"], functions.parameters["MysqlHost"])
	if host == "" || host == data.outputs["MysqlHost"] {
		for _, name := range append(d.template.Required(), "RedisSecretArn") {
			if _, given := parameters[name]; given && name != "MysqlHost" {
				return serverPlan{}, fmt.Errorf("CDK fills %s; to use your own servers, give %s",
					name, strings.Join(d.template.Required(), ", "))
			}
		}
		return serverPlan{isNew: !data.exists}, need("cdk", "node")
	}

	if d.size != "" || d.proxyAuth != "" {
		return serverPlan{}, fmt.Errorf("the size and the proxy's authentication are for servers that CDK builds, and %s uses %s", d.stack, host)
	}
	missing := slices.DeleteFunc(d.template.Required(), func(name string) bool {
		return parameters[name] != "" || functions.parameters[name] != ""
	})
	if len(missing) > 0 {
		return serverPlan{}, fmt.Errorf("to use your own servers, also give %s", strings.Join(missing, ", "))
	}
	d.say("Using your own servers, with MySQL at %s.", host)
	return serverPlan{own: true}, nil
}

// deployServers runs CDK, and adds its outputs to the parameters. A change of
// size takes several runs. Unprotected servers are deleted with their stack.
func (d *deployment) deployServers(ctx context.Context, protect bool, parameters map[string]string) error {
	before, err := d.describe(ctx, d.dataStack())
	if err != nil {
		return err
	}
	zones := before.outputs["Zones"]
	if zones == "" {
		if zones, err = d.chooseZones(ctx); err != nil {
			return err
		}
	}
	steps := sizes.Steps(before.outputs["Size"], cmp.Or(d.size, before.outputs["Size"], "small"))
	for i, size := range steps {
		if len(steps) > 1 {
			d.say("\nResizing, step %d of %d: %s", i+1, len(steps), size)
		}
		cdk := d.command(ctx, "cdk", "deploy", "--require-approval", "never",
			"--context", "stack="+d.dataStack(),
			"--context", "size="+size,
			"--context", "proxyAuth="+cmp.Or(d.proxyAuth, before.outputs["ProxyAuth"], "sha2"),
			"--context", "zones="+zones)
		if !protect {
			cdk.Args = append(cdk.Args, "--context", "protect=off")
		}
		cdk.Dir = filepath.Join(d.root, "infra", "cdk")
		if err := d.show(cdk); err != nil {
			return err
		}
	}

	data, err := d.describe(ctx, d.dataStack())
	for name, value := range data.outputs {
		if _, wanted := d.template.Parameters[name]; wanted {
			parameters[name] = value
		}
	}
	return err
}

// chooseZones goes by id, because a zone's name differs between accounts.
func (d *deployment) chooseZones(ctx context.Context) (string, error) {
	var answer struct {
		AvailabilityZones []struct{ ZoneName, ZoneID, ZoneType, State string }
	}
	if err := d.ask(ctx, &answer, "ec2", "describe-availability-zones"); err != nil {
		return "", err
	}
	var names []string
	for _, z := range answer.AvailabilityZones {
		if z.ZoneType == "availability-zone" && z.State == "available" && !slices.Contains(zonesWithoutProxy, z.ZoneID) {
			names = append(names, z.ZoneName)
		}
	}
	if len(names) < 2 {
		return "", errors.New("this region has fewer than two zones with RDS Proxy: choose another")
	}
	slices.Sort(names)
	return strings.Join(names[:2], ","), nil
}
