#!/bin/sh
# Builds the last release's kerb command from git, as $1/kerb, for the upgrade test
# and the soak. It exits with 3 if the checkout's history doesn't reach that far.
set -eu
release=cd9a04a
cd "$(dirname "$0")/../.."

if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
	echo "the release $release is not in the git history" >&2
	exit 3
fi
mkdir -p "$1/source"
git archive "$release" | tar -x -C "$1/source"
go -C "$1/source" build -buildvcs=false -o ../kerb ./infra/kerb
