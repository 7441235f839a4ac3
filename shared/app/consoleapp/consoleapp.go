// Package consoleapp wires the console function.
package consoleapp

import (
	"github.com/kerb/kerb/shared/internal/console"
	"github.com/kerb/kerb/shared/internal/platform/gateway"
)

// API returns the console function. It only serves files, so it needs no
// runtime, and links neither server's driver.
func API() gateway.Handler {
	return gateway.Adapt(console.Handler())
}
