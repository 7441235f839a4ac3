//go:build emulator

package awstest

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"database/sql"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	_ "github.com/go-sql-driver/mysql"

	"github.com/kerb/kerb/infra/internal/bundle"
	"github.com/kerb/kerb/infra/internal/emulator"
	"github.com/kerb/kerb/shared/app/local"
)

// What all tests share: the built functions, one certificate and one MySQL.
var (
	built             string
	certFile, keyFile string
	mysqlServer       *local.Servers
	mysqlAdmin        *sql.DB
)

func TestMain(m *testing.M) {
	if err := setUpAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func setUpAndRun(m *testing.M) (err error) {
	ctx := context.Background()
	if built, err = os.MkdirTemp("", "kerb-functions-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(built) }()
	if _, err := emulator.Install(ctx); err != nil {
		return err
	}
	// Leaving out the other flags lets this build reuse what `go build` has compiled.
	env := []string{"CGO_ENABLED=", "GOFLAGS=" + os.Getenv("GOFLAGS") + " -tags=lambda.norpc -ldflags=-s"}
	if _, err := bundle.Build(ctx, root, built, env, "./functions/..."); err != nil {
		return err
	}

	certFile, keyFile = filepath.Join(built, "cert.pem"), filepath.Join(built, "key.pem")
	if err := writeCertificate(certFile, keyFile); err != nil {
		return err
	}
	withTLS := local.ServerOptions{SkipRedis: true, Disposable: true, MySQLFlags: []string{"--ssl-cert=" + certFile, "--ssl-key=" + keyFile}}
	if mysqlServer, err = local.StartServers(ctx, withTLS); err != nil {
		return err
	}
	defer mysqlServer.Close()
	if mysqlAdmin, err = sql.Open("mysql", mysqlServer.MySQL.DSN()+"?interpolateParams=true"); err != nil {
		return err
	}
	m.Run()
	return mysqlAdmin.Close()
}

// writeCertificate makes a self-signed one for 127.0.0.1.
func writeCertificate(certFile, keyFile string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	fields := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: true, BasicConstraintsValid: true,
	}
	fields.Subject.CommonName = "Kerb test"
	cert, err := x509.CreateCertificate(rand.Reader, fields, fields, key.Public(), key)
	if err != nil {
		return err
	}
	encodedKey, err := x509.MarshalPKCS8PrivateKey(key)
	return errors.Join(err,
		os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), 0o600),
		os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encodedKey}), 0o600))
}
