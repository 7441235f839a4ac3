package database

const errLockNoWait = 3572

// IsLocked reports whether a statement with NOWAIT met a locked row. MariaDB
// reports that as a timeout.
func IsLocked(err error) bool { return hasNumber(err, errLockNoWait, errLockWaitTimeout) }
