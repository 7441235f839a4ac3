// Package problem defines the errors that a caller of the API may see. Any
// other error is logged, and the caller learns only that something failed.
package problem

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"strconv"
	"time"
)

// Problem is a refusal, in the form of RFC 9457. To add fields to a reply,
// return a struct that embeds *Problem.
type Problem struct {
	Status int    `json:"status" doc:"The HTTP status."`
	Title  string `json:"title" doc:"The status in words."`
	Code   string `json:"code" doc:"A stable name for the cause."`
	Detail string `json:"detail" doc:"The cause, and the field if there is one."`
	Field  string `json:"field,omitempty" doc:"The first field at fault, such as items[2].quantity."`
	Reason string `json:"reason,omitempty" doc:"A stable name for what is wrong with that field, such as too_long."`
	Limit  string `json:"limit,omitempty" doc:"The limit that was passed, if there is one."`

	retryAfter time.Duration
}

// New returns a problem whose detail is formatted as by fmt.Sprintf.
func New(status int, code, format string, args ...any) *Problem {
	return &Problem{Status: status, Title: http.StatusText(status), Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Malformed is a 400: the request can't be read.
func Malformed(format string, args ...any) *Problem {
	return New(http.StatusBadRequest, "malformed", format, args...)
}

// Unauthorized is a 401: the caller must log in again.
func Unauthorized(code, format string, args ...any) *Problem {
	return New(http.StatusUnauthorized, code, format, args...)
}

// Forbidden is a 403: the caller is known, and not allowed.
func Forbidden(code, format string, args ...any) *Problem {
	return New(http.StatusForbidden, code, format, args...)
}

// NotFound is a 404: the thing is absent, or someone else's.
func NotFound(format string, args ...any) *Problem {
	return New(http.StatusNotFound, "not_found", format, args...)
}

// Conflict is a 409: the wrong state, or a duplicate.
func Conflict(code, format string, args ...any) *Problem {
	return New(http.StatusConflict, code, format, args...)
}

// TooLarge is a 413.
func TooLarge(format string, args ...any) *Problem {
	return New(http.StatusRequestEntityTooLarge, "too_large", format, args...)
}

// Invalid is a 422 that names the field at fault.
func Invalid(field, format string, args ...any) *Problem {
	return New(http.StatusUnprocessableEntity, "invalid_value", format, args...).At(field)
}

// RateLimited is a 429 that says when to come back.
func RateLimited(wait time.Duration, format string, args ...any) *Problem {
	p := New(http.StatusTooManyRequests, "rate_limited", format, args...)
	p.retryAfter = wait
	return p
}

// Unavailable is a 503: the same call may succeed shortly.
func Unavailable(code, format string, args ...any) *Problem {
	return New(http.StatusServiceUnavailable, code, format, args...)
}

// HasCode reports whether err is a problem with the given code.
func HasCode(err error, code string) bool {
	p, ok := errors.AsType[*Problem](err)
	return ok && p.Code == code
}

// At returns a copy that blames a field.
func (p *Problem) At(field string) *Problem {
	blamed := *p
	blamed.Field, blamed.Detail = field, field+": "+p.Detail
	return &blamed
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus returns the reply's status.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType returns the reply's media type, whatever was asked for.
func (p *Problem) ContentType(string) string { return "application/problem+json" }

// GetHeaders returns the headers that go with the status.
func (p *Problem) GetHeaders() http.Header {
	switch p.Status {
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		seconds := max(1, int(math.Ceil(p.retryAfter.Seconds())))
		return http.Header{"Retry-After": {strconv.Itoa(seconds)}}
	}
	return nil
}

// Write sends the problem as the whole reply.
func (p *Problem) Write(w http.ResponseWriter) {
	maps.Copy(w.Header(), p.GetHeaders())
	w.Header().Set("Content-Type", p.ContentType(""))
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // It fails only if the caller has gone.
}
