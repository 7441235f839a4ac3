package demo

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"

	"github.com/kerb/kerb/shared/client"
)

// An inbox is the operator's own sender of codes, and the phone that they reach.
type inbox struct {
	server *httptest.Server
	secret string
	codes  chan string
}

func newInbox() (*inbox, error) {
	in := &inbox{secret: "whsec_" + base64.StdEncoding.EncodeToString([]byte(rand.Text())), codes: make(chan string, 1)}
	verifying, err := client.WebhookHandler(in.secret, func(_ context.Context, d client.Delivery) error {
		var message struct{ Code string }
		err := json.Unmarshal(d.Content, &message)
		in.codes <- message.Code
		return err
	})
	if err != nil {
		return nil, err
	}
	in.server = httptest.NewServer(verifying)
	return in, nil
}

// settings make a stack send its codes here.
func (in *inbox) settings() map[string]string {
	return map[string]string{"KERB_SENDER_URL": in.server.URL, "KERB_SENDER_SECRET": in.secret, "KERB_SENDER_TIMEOUT": "1s"}
}

// ask has a code sent, and returns it.
func (in *inbox) ask(ctx context.Context, c *client.Client, purpose, to string) (string, error) {
	if err := c.Do(ctx, http.MethodPost, "/v1/auth/codes", object{"purpose": purpose, "to": to}, nil); err != nil {
		return "", err
	}
	select {
	case code := <-in.codes:
		return code, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
