// Package secretstore reads values from Secrets Manager.
//
// A secret is fetched on first use and then kept, so a warm function makes no
// call. Whoever sees a server refuse a login calls Refused, and the next use
// fetches the rotated value. No error carries any part of a secret.
package secretstore

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
)

const fetchTimeout = 3 * time.Second

// A Store is Secrets Manager.
type Store struct {
	client func() *secretsmanager.Client
}

// New makes no call.
func New(cfg aws.Config) *Store {
	return &Store{client: sync.OnceValue(func() *secretsmanager.Client { return secretsmanager.NewFromConfig(cfg) })}
}

// A Secret is one value in the store, fetched on first use and then kept.
type Secret struct {
	store *Store
	arn   string
	kept  atomic.Pointer[string]
}

// Secret makes no call.
func (s *Store) Secret(arn string) *Secret { return &Secret{store: s, arn: arn} }

// Text returns the value without the newline that a file would leave on it.
func (s *Secret) Text(ctx context.Context) (string, error) {
	if kept := s.kept.Load(); kept != nil {
		return *kept, nil
	}
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	out, err := s.store.client().GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &s.arn})
	if err != nil {
		return "", fmt.Errorf("read secret %s: %w", s.arn, err)
	}
	text := strings.TrimSpace(aws.ToString(out.SecretString))
	if text == "" {
		return "", fmt.Errorf("secret %s holds no text", s.arn)
	}
	s.kept.Store(&text)
	return text, nil
}

// Refused drops the kept value.
func (s *Secret) Refused() { s.kept.Store(nil) }

// Credentials reads JSON with username and password, as RDS writes it, or a
// bare password.
func (s *Secret) Credentials(ctx context.Context) (username, password string, err error) {
	text, err := s.Text(ctx)
	if err != nil || !strings.HasPrefix(text, "{") {
		return "", text, err
	}
	var login struct{ Username, Password string }
	if json.Unmarshal([]byte(text), &login) != nil || login.Password == "" {
		s.Refused()
		return "", "", fmt.Errorf(`secret %s is not JSON with a "password"`, s.arn)
	}
	return login.Username, login.Password, nil
}

// Certificates reads a bundle of certificates in PEM.
func (s *Secret) Certificates(ctx context.Context) (*x509.CertPool, error) {
	text, err := s.Text(ctx)
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM([]byte(text)) {
		s.Refused()
		return nil, fmt.Errorf("secret %s holds no certificate in PEM", s.arn)
	}
	return pool, nil
}
