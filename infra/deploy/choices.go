package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kerb/kerb/infra/internal/template"
)

// The name also goes into the proxy's, which has the strictest rules.
var stackName = regexp.MustCompile(`^[a-z](-?[a-z0-9])*$`)

const maxStackName = 40

// readChoices checks everything that the user typed, since SAM ignores a
// mistyped parameter and CloudFormation objects only minutes into a deploy.
func (d *deployment) readChoices(args []string) (map[string]string, error) {
	if !stackName.MatchString(d.stack) || len(d.stack) > maxStackName {
		return nil, fmt.Errorf("the stack name %q must be up to %d lower-case letters, digits and single hyphens, starting with a letter", d.stack, maxStackName)
	}
	if !slices.Contains([]string{"", "small", "multi-az"}, d.size) {
		return nil, fmt.Errorf("the size is %q: use small or multi-az", d.size)
	}
	if !slices.Contains([]string{"", "sha2", "native"}, d.proxyAuth) {
		return nil, fmt.Errorf("the proxy's authentication is %q: use sha2 or native", d.proxyAuth)
	}

	var err error
	if d.template, err = template.Read(filepath.Join(d.root, "template.yaml")); err != nil {
		return nil, err
	}
	parameters := map[string]string{}
	for _, arg := range args {
		name, value, paired := strings.Cut(arg, "=")
		declared, known := d.template.Parameters[name]
		switch {
		case !paired:
			return nil, fmt.Errorf("%q is not Parameter=value", arg)
		case !known:
			return nil, fmt.Errorf("template.yaml has no parameter %s; it has %s",
				name, strings.Join(slices.Sorted(maps.Keys(d.template.Parameters)), ", "))
		case declared.AllowedValues != nil && !slices.Contains(declared.AllowedValues, value):
			return nil, fmt.Errorf("%s is %q: use %s", name, value, strings.Join(declared.AllowedValues, " or "))
		case strings.ContainsAny(value, `"\`):
			return nil, fmt.Errorf("%s may not hold a quote or a backslash", name)
		}
		parameters[name] = value
	}
	return parameters, nil
}

// checkDomain refuses a domain with no certificate, given now or before.
func checkDomain(parameters map[string]string, live stack) error {
	if parameters["DomainName"] != "" && parameters["CertificateArn"] == "" && live.parameters["CertificateArn"] == "" {
		return errors.New("the parameter DomainName needs CertificateArn: an ACM certificate for it, in this region")
	}
	return nil
}
