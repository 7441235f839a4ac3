package localservers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"syscall"
	"time"
)

// ErrLocked means that another process holds a lock.
var ErrLocked = errors.New("locked by another process")

// Lock locks a file until it is closed or its holders die.
func Lock(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		_ = file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			err = ErrLocked
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func waitForLock(ctx context.Context, path string) (*os.File, error) {
	for {
		file, err := Lock(path)
		if !errors.Is(err, ErrLocked) {
			return file, err
		}
		select {
		case <-time.After(pollInterval):
		case <-ctx.Done():
			return nil, err
		}
	}
}

// claimPIDFile locks and empties a server's pid file. The server inherits the
// lock, so a lock that is still held shows that the pid belongs to an orphan of
// an earlier run, and not to an unrelated process that got the same number.
func claimPIDFile(ctx context.Context, path string) (*os.File, error) {
	file, err := Lock(path)
	if errors.Is(err, ErrLocked) {
		text, _ := os.ReadFile(path)
		if pid, _ := strconv.Atoi(string(text)); pid > 1 {
			_ = syscall.Kill(pid, syscall.SIGKILL) // It may be ending by itself.
		}
		file, err = waitForLock(ctx, path)
	}
	if err != nil {
		return nil, err
	}
	return file, file.Truncate(0)
}
