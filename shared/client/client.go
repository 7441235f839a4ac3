// Package client is the Go client for Kerb's HTTP API.
//
// [Client.Do] calls any JSON route, and [Client.Send] any other. Every refusal
// by the server is an [*Error].
//
// The queue has more: a [Topic] publishes, and a [Subscription] consumes and
// replays. The client retries only what is safe to repeat, and acknowledges a
// message only after its [Handler] has returned nil. Delivery is at least once.
//
// Everything here is safe for concurrent use.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// Client calls one Kerb deployment as one caller.
type Client struct {
	// HTTPClient sends the requests. Replace it before the first call to add
	// tracing or a proxy. The default keeps connections open, follows no
	// redirect, and waits a minute for a reply to begin.
	HTTPClient *http.Client

	baseURL string
	token   string
}

// New returns a client for the deployment at baseURL, such as
// "http://127.0.0.1:8080". The token is a session token, an admin key or an
// app's key; it is empty for public routes.
func New(baseURL, token string) *Client {
	return &Client{
		HTTPClient: &http.Client{Transport: sharedTransport, CheckRedirect: refuseRedirect},
		baseURL:    strings.TrimRight(strings.TrimSpace(baseURL), "/"),
		token:      strings.TrimSpace(token),
	}
}

// sharedTransport serves every Client, so that making one for each user of a
// service costs no connections.
var sharedTransport = &http.Transport{
	Proxy:                 http.ProxyFromEnvironment,
	ForceAttemptHTTP2:     true,
	MaxIdleConnsPerHost:   128,
	IdleConnTimeout:       30 * time.Second,
	TLSHandshakeTimeout:   10 * time.Second,
	ResponseHeaderTimeout: time.Minute,
}

// refuseRedirect stops net/http from turning a redirected POST into a GET,
// whose success would pass for the success of the write.
func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// Do calls a JSON route once. The path includes any query, as in
// "/v1/catalog/cities?limit=10". It sends in as the body and decodes the reply
// into out; either may be nil. A reply with no content leaves out as it is.
func (c *Client) Do(ctx context.Context, method, path string, in, out any) error {
	var body io.Reader
	if in != nil {
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false) // Six bytes for each < would count against the size limits.
		if err := encoder.Encode(in); err != nil {
			return fmt.Errorf("encode the request to %s: %w", path, err)
		}
		body = &encoded
	}
	req, err := c.NewRequest(ctx, method, path, body)
	if err != nil {
		return err
	}
	if in != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	resp, err := c.Send(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()

	reply, err := io.ReadAll(resp.Body)
	if err != nil {
		return fmt.Errorf("read the reply from %s: %w", path, err)
	}
	if out == nil || resp.StatusCode == http.StatusNoContent {
		return nil
	}
	if err := json.Unmarshal(reply, out); err != nil {
		return fmt.Errorf("decode the reply from %s: %w", path, err)
	}
	return nil
}

// NewRequest returns a request for the path that carries the client's token.
// Add headers to it, then pass it to [Client.Send].
func (c *Client) NewRequest(ctx context.Context, method, path string, body io.Reader) (*http.Request, error) {
	if !strings.HasPrefix(c.baseURL, "http://") && !strings.HasPrefix(c.baseURL, "https://") {
		return nil, fmt.Errorf("the URL %q must start with http:// or https://", c.baseURL)
	}
	// The slash keeps a path such as "@host" from naming another server.
	req, err := http.NewRequestWithContext(ctx, method, c.baseURL+"/"+strings.TrimPrefix(path, "/"), body)
	if err != nil {
		return nil, fmt.Errorf("make a request: %w", err)
	}
	if c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	return req, nil
}

// Send sends a request once. It returns the response to a success or a 304,
// whose body the caller must close, and an [*Error] for any other status.
func (c *Client) Send(req *http.Request) (*http.Response, error) {
	resp, err := c.HTTPClient.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode < http.StatusMultipleChoices || resp.StatusCode == http.StatusNotModified {
		return resp, nil
	}
	defer resp.Body.Close()
	return nil, readError(resp)
}
