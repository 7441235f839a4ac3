package catalog

import (
	"strconv"

	"github.com/kerb/kerb/shared/internal/platform/etag"
)

// stampOf names one thing at one revision.
func stampOf(noun string, id, revision int64) etag.Stamp {
	return etag.Stamp(noun + decimal(id) + "-" + strconv.FormatInt(revision, 36))
}
