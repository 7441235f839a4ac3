package importer

import (
	"context"
	"runtime/debug"
)

const (
	// largeUpload is the size from which a file, being compressed, may hold a great many rows.
	largeUpload = 16 << 10
	// importMemory leaves room within 256 MB for what the runtime doesn't count.
	importMemory = 190 << 20
)

// largeImport is held by the one large import that a process runs at a time. On Lambda there is never a second.
var largeImport = make(chan struct{}, 1)

// boundMemory keeps a large import within importMemory until release is called.
// Left alone, the collector would let the heap grow to twice what the import holds.
func boundMemory(ctx context.Context, uploadBytes int) (release func(), err error) {
	if uploadBytes < largeUpload {
		return func() {}, nil
	}
	select {
	case largeImport <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	const unchanged = -1
	usual := debug.SetMemoryLimit(unchanged)
	debug.SetMemoryLimit(min(usual, importMemory))
	return func() {
		debug.SetMemoryLimit(usual)
		<-largeImport
	}, nil
}
