package catalog

import (
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// An ETag is "<stamp>.<digest of the body>". The digest makes If-None-Match
// exact. If-Match looks only at the stamp, which all views of one thing share:
// the public's, the staff's, and the etag field of an item in a list.

// A stamp names one thing at one revision.
type stamp string

func stampOf(noun string, id, revision int64) stamp {
	return stamp(noun + decimal(id) + "-" + strconv.FormatInt(revision, 36))
}

// etag is the value of an etag field.
func (s stamp) etag() string { return `"` + string(s) + `"` }

func (s stamp) etagFor(body []byte) string {
	digest := sha256.Sum256(body)
	return `"` + string(s) + "." + base64.RawURLEncoding.EncodeToString(digest[:12]) + `"`
}

// anyTag reports whether a header is * or lists a tag that matches. A proxy that
// compresses replies weakens their tags, so W/ is ignored.
func anyTag(header string, matches func(tag string) bool) bool {
	for tag := range strings.SplitSeq(header, ",") {
		tag = strings.TrimSpace(tag)
		if tag == "*" || matches(strings.Trim(strings.TrimPrefix(tag, "W/"), `"`)) {
			return true
		}
	}
	return false
}

// Precondition is the header that keeps two editors from overwriting each other.
type Precondition struct {
	IfMatch string `header:"If-Match" doc:"The ETag of a read, or an item's etag. If that is stale, the reply is 412."`
}

// require returns a 412 unless If-Match is absent or names one of the current stamps.
func (p Precondition) require(current ...stamp) error {
	if p.IfMatch == "" || anyTag(p.IfMatch, func(tag string) bool {
		seen, _, _ := strings.Cut(tag, ".")
		return slices.Contains(current, stamp(seen))
	}) {
		return nil
	}
	return problem.New(http.StatusPreconditionFailed, "stale_etag", "If-Match: this has changed since you read it; read it again")
}

// tagged is the output of a write. Its ETag is the one that staff would now read.
type tagged[T any] struct {
	ETag string `header:"ETag"`
	Body T
}

func tag[T any](s stamp, body T) *tagged[T] { return &tagged[T]{s.etagFor(toJSON(body)), body} }
