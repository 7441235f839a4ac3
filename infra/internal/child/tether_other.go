//go:build !linux

package child

import "syscall"

// tether does nothing: only Linux can kill a child with its parent.
func tether() *syscall.SysProcAttr { return nil }
