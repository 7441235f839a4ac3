package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// zonesWithoutProxy are the availability zones, by id, that lack RDS Proxy.
var zonesWithoutProxy = []string{"use1-az3", "usw1-az2"}

// serverPlan says whose servers the functions will use.
type serverPlan struct {
	// own is set for a team's existing servers, with which CDK has no part.
	own bool
	// deployed are the outputs of CDK's last run.
	deployed map[string]string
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
		return serverPlan{deployed: data.outputs}, need("cdk", "node")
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

// deployServers runs CDK, and adds its outputs to the parameters.
func (d *deployment) deployServers(ctx context.Context, plan serverPlan, parameters map[string]string) error {
	zones := plan.deployed["Zones"]
	if zones == "" {
		var err error
		if zones, err = d.chooseZones(ctx); err != nil {
			return err
		}
	}
	cdk := d.command(ctx, "cdk", "deploy", "--require-approval", "never",
		"--context", "stack="+d.dataStack(),
		"--context", "size="+cmp.Or(d.size, plan.deployed["Size"], "small"),
		"--context", "proxyAuth="+cmp.Or(d.proxyAuth, plan.deployed["ProxyAuth"], "sha2"),
		"--context", "zones="+zones)
	cdk.Dir = filepath.Join(d.root, "infra", "cdk")
	if err := d.show(cdk); err != nil {
		return err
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
