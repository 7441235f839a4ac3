package main

import (
	"fmt"
	"strings"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsec2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awselasticache"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssecretsmanager"
)

const redisPort = 6379.0

type redisServer struct {
	group  awselasticache.CfnReplicationGroup
	secret awssecretsmanager.Secret
}

// newRedis builds one shard of Valkey, which speaks the Redis protocol.
func newRedis(stack awscdk.Stack, net network, opts options) redisServer {
	token := awssecretsmanager.NewSecret(stack, new("RedisToken"), &awssecretsmanager.SecretProps{
		Description: new("Kerb's Redis AUTH token"),
		GenerateSecretString: &awssecretsmanager.SecretStringGenerator{
			PasswordLength: new(64.0),
			// ElastiCache refuses most punctuation.
			ExcludePunctuation: new(true),
		},
	})
	var subnetIDs []any
	for _, subnet := range *net.vpc.IsolatedSubnets() {
		subnetIDs = append(subnetIDs, subnet.SubnetId())
	}
	subnets := awselasticache.NewCfnSubnetGroup(stack, new("RedisSubnets"), &awselasticache.CfnSubnetGroupProps{
		Description: new("Kerb Redis"),
		SubnetIds:   &subnetIDs,
	})
	access := net.serverGroup(stack, "Redis")
	access.Connections().AllowFrom(net.functions, awsec2.Port_Tcp(new(redisPort)), new("Functions"))

	group := awselasticache.NewCfnReplicationGroup(stack, new("Redis"), &awselasticache.CfnReplicationGroupProps{
		ReplicationGroupDescription: new("Kerb's sessions, positions and catalog cache"),
		Engine:                      new("valkey"),
		EngineVersion:               new("8.2"),
		CacheNodeType:               &opts.size.RedisType,
		NumCacheClusters:            &opts.size.RedisNodes,
		AutomaticFailoverEnabled:    opts.size.Failover,
		MultiAzEnabled:              opts.size.Failover,
		CacheSubnetGroupName:        subnets.Ref(),
		SecurityGroupIds:            &[]*string{access.SecurityGroupId()},
		AtRestEncryptionEnabled:     true,
		TransitEncryptionEnabled:    true,
		// This puts a reference in the template, never the token itself.
		AuthToken:              token.SecretValue().UnsafeUnwrap(),
		SnapshotRetentionLimit: new(1.0),
	})
	opts.keep(token, subnets, access, group)
	return redisServer{group: group, secret: token}
}

// nodeIDs lists the nodes by the names that ElastiCache gives them. Both are
// listed at any size, since either may be the one left after shrinking.
func (r redisServer) nodeIDs() string {
	var ids []string
	for node := range zoneCount {
		ids = append(ids, fmt.Sprintf("%s-%03d", *r.group.Ref(), node+1))
	}
	return strings.Join(ids, ",")
}
