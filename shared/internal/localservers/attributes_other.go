//go:build !linux

package localservers

import "syscall"

// childAttributes keeps a terminal's Ctrl-C from reaching a server, which its parent
// stops last instead. Only Linux can kill a child with its parent; elsewhere the
// next start in the same folder ends an orphan.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
