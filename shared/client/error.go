package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

// maxErrorBytes is the size of Kerb's largest reply.
const maxErrorBytes = 4 << 20

// Error is a refusal by Kerb, or by a gateway in front of it.
type Error struct {
	// Status is the HTTP status.
	Status int
	// Code is the stable name of the cause, such as "out_of_stock". It is empty
	// when the reply came from a gateway.
	Code string
	// Detail says what was wrong, for a person to read.
	Detail string
	// RetryAfter is how long the server asked the caller to wait, or zero.
	RetryAfter time.Duration
	// Body is the whole reply, for routes that say more, such as an import's
	// list of bad rows.
	Body []byte
}

// Error returns the detail, followed by the status and the code.
func (e *Error) Error() string {
	if e.Code == "" {
		return fmt.Sprintf("%s (%d)", e.Detail, e.Status)
	}
	return fmt.Sprintf("%s (%d %s)", e.Detail, e.Status, e.Code)
}

func readError(resp *http.Response) *Error {
	// A body that is cut short or isn't JSON still leaves the status to report.
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBytes))
	var problem struct {
		Code    string `json:"code"`
		Detail  string `json:"detail"`
		Message string `json:"message"` // API Gateway's own errors
	}
	_ = json.Unmarshal(body, &problem)
	seconds, _ := strconv.ParseUint(resp.Header.Get("Retry-After"), 10, 31)

	return &Error{
		Status:     resp.StatusCode,
		Code:       problem.Code,
		Detail:     cmp.Or(problem.Detail, problem.Message, http.StatusText(resp.StatusCode)),
		RetryAfter: time.Duration(seconds) * time.Second,
		Body:       body,
	}
}
