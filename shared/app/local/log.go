package local

import (
	"io"
	"log/slog"

	"github.com/kerb/kerb/shared/internal/platform/logging"
)

// LogTo sends the functions' JSON log lines to w.
func LogTo(w io.Writer, level slog.Level) { slog.SetDefault(logging.New(w, level)) }
