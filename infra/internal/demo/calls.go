package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/kerb/kerb/shared/client"
)

var errNotModified = errors.New("not modified")

// object is a request's JSON body.
type object = map[string]any

// page is a list's reply.
type page[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"next_cursor"`
}

// call sends a request and decodes its reply.
func call[T any](ctx context.Context, c *client.Client, method, path string, body any) (reply T, err error) {
	if err := c.Do(ctx, method, path, body, &reply); err != nil {
		return reply, fmt.Errorf("%s %s: %w", method, path, err)
	}
	return reply, nil
}

// send is call for a reply that doesn't matter.
func send(ctx context.Context, c *client.Client, method, path string, body any) error {
	_, err := call[struct{}](ctx, c, method, path, body)
	return err
}

func hasStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*client.Error](err)
	return ok && refusal.Status == status
}

// sendRaw sends a request that needs headers or a body of its own.
func sendRaw[T any](c *client.Client, request *http.Request) (reply T, header http.Header, err error) {
	response, err := c.Send(request)
	if err != nil {
		return reply, nil, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotModified {
		return reply, response.Header, errNotModified
	}
	err = json.NewDecoder(response.Body).Decode(&reply)
	return reply, response.Header, err
}

// listAll follows a list's cursors. The path already has a query.
func listAll[T any](ctx context.Context, c *client.Client, path string) (items []T, err error) {
	for cursor := ""; ; {
		p, err := call[page[T]](ctx, c, http.MethodGet, path+"&cursor="+cursor, nil)
		items = append(items, p.Items...)
		if cursor = p.NextCursor; err != nil || cursor == "" {
			return items, err
		}
	}
}
