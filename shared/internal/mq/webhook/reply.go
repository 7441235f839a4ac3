package webhook

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode"
)

const (
	maxExcerptBytes = 256
	// A body is read to its end only to keep the connection. One that is
	// longer or slower than this isn't worth it.
	maxDrainBytes = 64 << 10
	maxDrainTime  = 500 * time.Millisecond

	maxRetryAfter = 6 * time.Hour
)

// Reply is what came of a POST.
type Reply struct {
	// Status is 0 when no reply came, and Error then says why, in fixed words
	// that give away nothing about the network.
	Status int
	Error  string
	// Excerpt is the start of the body, as valid UTF-8.
	Excerpt    string
	Duration   time.Duration
	RetryAfter time.Duration
	// Abandoned is set when the caller gave up, which says nothing about the
	// endpoint.
	Abandoned bool
}

// OK reports a 2xx.
func (r Reply) OK() bool { return r.Status/100 == 2 }

// Outage reports a failure that points at the endpoint, not at the message: a
// connection error, a time-out, 429 or 5xx.
func (r Reply) Outage() bool {
	return r.Status == 0 && !r.Abandoned || r.Status == http.StatusTooManyRequests || r.Status/100 == 5
}

// Gone reports that the endpoint wants no more messages.
func (r Reply) Gone() bool { return r.Status == http.StatusGone }

func readReply(response *http.Response, sentAt time.Time, abort func()) Reply {
	reply := Reply{Status: response.StatusCode}
	if reply.Outage() {
		reply.RetryAfter = retryAfter(response.Header.Get("Retry-After"), sentAt)
	}
	// After a 101 the body is the bare connection, which abort doesn't close.
	if response.ContentLength == 0 || response.StatusCode == http.StatusSwitchingProtocols {
		return reply
	}
	defer time.AfterFunc(maxDrainTime, abort).Stop()
	start := make([]byte, maxExcerptBytes)
	n, err := io.ReadFull(response.Body, start)
	if err == nil {
		_, _ = io.CopyN(io.Discard, response.Body, maxDrainBytes) // At worst the connection is lost.
	}
	reply.Excerpt = excerpt(start[:n])
	return reply
}

// excerpt makes bytes fit for a log: valid, short, and free of control
// characters that a terminal would obey.
func excerpt(body []byte) string {
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(string(body), "\uFFFD"))
	return strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), maxExcerptBytes)], ""))
}

// retryAfter reads either form of the header: seconds, or a date.
func retryAfter(value string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return min(time.Duration(uint32(seconds))*time.Second, maxRetryAfter)
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(date.Sub(now), 0), maxRetryAfter)
	}
	return 0
}

func failure(ctx context.Context, err error) Reply {
	if errors.Is(ctx.Err(), context.Canceled) {
		return Reply{Error: "the worker stopped before a reply came", Abandoned: true}
	}
	return Reply{Error: describe(err)}
}

func describe(err error) string {
	var (
		dns         *net.DNSError
		certificate *tls.CertificateVerificationError
		network     net.Error
	)
	switch {
	case errors.Is(err, errRefusedAddress):
		return "refused: the address is not public, and KERB_PUSH_ALLOW does not list it"
	case errors.As(err, &dns):
		return "the host name did not resolve"
	case errors.As(err, &certificate):
		return "the TLS certificate is not valid"
	case errors.As(err, &network) && network.Timeout():
		return "timed out"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "connection refused"
	case errors.Is(err, syscall.ECONNRESET), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "the connection closed before a reply came"
	default:
		return "the connection failed, or the reply was not HTTP"
	}
}
