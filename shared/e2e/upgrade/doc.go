// Package upgrade tests today's code beside the last release, which it builds
// from git, on one database.
package upgrade
