// Package secrets reads values from Secrets Manager.
//
// A secret is fetched on first use and then kept, so a warm function makes no
// call. Whoever sees a server refuse a login calls Refused, and the next use
// fetches the rotated value. No error carries any part of a secret.
package secrets

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
)

const fetchTimeout = 3 * time.Second

// A Store is Secrets Manager.
type Store struct {
	client func() *secretsmanager.Client
}

// NewStore makes no call.
func NewStore(cfg aws.Config) *Store {
	return &Store{client: sync.OnceValue(func() *secretsmanager.Client { return secretsmanager.NewFromConfig(cfg) })}
}

// Text fetches a secret's current value.
func (s *Store) Text(ctx context.Context, arn string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	out, err := s.client().GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &arn})
	if err != nil {
		return "", fmt.Errorf("read secret %s: %w", arn, err)
	}
	if aws.ToString(out.SecretString) == "" {
		return "", fmt.Errorf("secret %s holds no text", arn)
	}
	return *out.SecretString, nil
}

// Credentials are a user name, which Redis may go without, and a password.
type Credentials struct {
	Username string `json:"username"`
	Password string `json:"password"`
}

// A Login is a secret that holds JSON with username and password, as RDS
// writes it, or a bare password.
type Login struct {
	store *Store
	arn   string

	mu   sync.Mutex
	kept *Credentials
}

// Login makes no call.
func (s *Store) Login(arn string) *Login { return &Login{store: s, arn: arn} }

// Credentials returns the kept value, or fetches it.
func (l *Login) Credentials(ctx context.Context) (Credentials, error) {
	// The lock isn't held across the fetch, so each caller keeps its own deadline.
	l.mu.Lock()
	kept := l.kept
	l.mu.Unlock()
	if kept != nil {
		return *kept, nil
	}

	text, err := l.store.Text(ctx, l.arn)
	if err != nil {
		return Credentials{}, err
	}
	// A token stored from a file usually ends in a newline.
	text = strings.TrimSpace(text)
	fetched := Credentials{Password: text}
	if strings.HasPrefix(text, "{") {
		fetched = Credentials{}
		if json.Unmarshal([]byte(text), &fetched) != nil || fetched.Password == "" {
			return Credentials{}, fmt.Errorf(`secret %s is not JSON with a "password"`, l.arn)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.kept = &fetched
	return fetched, nil
}

// Refused drops the kept value.
func (l *Login) Refused() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.kept = nil
}
