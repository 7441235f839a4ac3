#!/bin/sh
# Installs moto, a stand-in for AWS, and prints the path of the Python that has it.
set -eu

version=5.1
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/kerb/moto-$version
if [ ! -e "$prefix/installed" ]; then
	rm -rf "$prefix"
	micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
		"moto=$version" flask flask-cors 'python<3.14' >&2
	touch "$prefix/installed"
fi
echo "$prefix/bin/python"
