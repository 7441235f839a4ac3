//go:build !linux

package localservers

import "syscall"

// childAttributes keeps a terminal's Ctrl-C from a server, which is stopped in
// its turn instead. Only Linux can kill a child with its parent; elsewhere the
// next start in the same folder ends an orphan.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
