#!/bin/sh
# Lints template.yaml, with the SAM transform, and CDK's templates in build/cdk.
set -eu

version=1.47
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/kerb/cfn-lint-$version
if [ ! -e "$prefix/installed" ]; then
	rm -rf "$prefix"
	if command -v micromamba >/dev/null; then
		micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "cfn-lint=$version" 'python<3.14'
	else
		python3 -m venv "$prefix"
		"$prefix/bin/python" -m pip install --quiet "cfn-lint==$version.*"
	fi
	touch "$prefix/installed"
fi

# The linter needs no account, and is kept from finding one.
export AWS_EC2_METADATA_DISABLED=true AWS_ACCESS_KEY_ID=dummy AWS_SECRET_ACCESS_KEY=dummy AWS_ENDPOINT_URL=http://127.0.0.1:1
unset AWS_PROFILE

lint() {
	# The launcher in conda-forge's package doesn't start.
	"$prefix/bin/python" -c 'from cfnlint.runner import main; main()' "$@"
	echo "cfn-lint passed: $1"
}

lint template.yaml
for template in build/cdk/*.json; do
	[ -e "$template" ] || continue
	# E3691 knows only MySQL's full versions, and RDS also takes "8.4". W3010 objects to named zones, which
	# make deploy picks for each account to avoid those without RDS Proxy.
	lint "$template" --ignore-checks E3691 W3010
done
