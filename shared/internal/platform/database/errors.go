package database

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"slices"
	"strings"

	"github.com/go-sql-driver/mysql"
)

// The server's error numbers.
const (
	errTooManyConnections = 1040
	errUnknownDatabase    = 1049
	errShuttingDown       = 1053
	errDuplicate          = 1062
	errDiskFull           = 1114
	errUnknownTable       = 1146
	errCommitFailed       = 1180
	errLockWaitTimeout    = 1205
	errDeadlock           = 1213
	errInterrupted        = 1317
	errConnectionKilled   = 1927
	errProxyBusy          = 9501 // RDS Proxy had no connection to lend.
)

var errConnect = errors.New("connect to MySQL")

// IsDuplicate reports whether err is a violation of a unique key.
func IsDuplicate(err error) bool {
	return hasNumber(err, errDuplicate)
}

// IsDuplicateOf reports whether err is a violation of the named unique key.
func IsDuplicateOf(err error, key string) bool {
	server, ok := errors.AsType[*mysql.MySQLError](err)
	// MySQL ends the message with 'table.key', MariaDB with 'key'.
	return ok && server.Number == errDuplicate &&
		(strings.HasSuffix(server.Message, "."+key+"'") || strings.HasSuffix(server.Message, "'"+key+"'"))
}

// IsMissingTable reports whether a statement named a table or database that
// doesn't exist.
func IsMissingTable(err error) bool {
	return hasNumber(err, errUnknownTable, errUnknownDatabase)
}

// IsUnavailable reports whether MySQL was down or too busy, so that the same
// call may succeed later.
func IsUnavailable(err error) bool {
	for _, target := range []error{errConnect, driver.ErrBadConn, mysql.ErrInvalidConn, sql.ErrConnDone, sql.ErrTxDone} {
		if errors.Is(err, target) {
			return true
		}
	}
	return hasNumber(err, errTooManyConnections, errShuttingDown, errDiskFull, errCommitFailed,
		errLockWaitTimeout, errDeadlock, errInterrupted, errConnectionKilled, errProxyBusy)
}

func hasNumber(err error, numbers ...uint16) bool {
	server, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && slices.Contains(numbers, server.Number)
}

// OrAbsent turns "no rows" into the given refusal.
func OrAbsent(err, refusal error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return refusal
	}
	return err
}
