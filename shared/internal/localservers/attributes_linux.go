package localservers

import "syscall"

// childAttributes keeps a terminal's Ctrl-C from reaching a server, which its parent
// stops last instead, and has the kernel kill it if its parent dies. The parent
// that counts is the starting thread, which must therefore stay alive.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
