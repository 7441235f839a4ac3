package child

import "syscall"

// tether has the kernel kill the child if this process dies first.
func tether() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
