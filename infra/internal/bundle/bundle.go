// Package bundle builds and packs the functions as Lambda wants them.
package bundle

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// GoEnv is the environment of every build of a function: static, without the
// runtime's old RPC mode, and without symbols.
var GoEnv = []string{"CGO_ENABLED=0", "GOFLAGS=-trimpath -tags=lambda.norpc -ldflags=-s"}

// Build compiles main packages of the module at root into out/<name>/bootstrap,
// and returns those folders. env may choose another GOOS and GOARCH.
func Build(ctx context.Context, root, out string, env []string, packages ...string) ([]string, error) {
	linked, err := os.MkdirTemp(out, "linked")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(linked) }()
	if linked, err = filepath.Abs(linked); err != nil {
		return nil, err
	}
	// One command links them in parallel, and names each after its folder.
	cmd := exec.CommandContext(ctx, "go", append([]string{"build", "-o", linked}, packages...)...)
	cmd.Dir = root
	cmd.Env = append(append(cmd.Environ(), GoEnv...), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build: %w\n%s", err, output)
	}

	programs, err := os.ReadDir(linked)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, program := range programs {
		dir := filepath.Join(out, program.Name())
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return nil, err
		}
		if err := os.Rename(filepath.Join(linked, program.Name()), filepath.Join(dir, "bootstrap")); err != nil {
			return nil, err
		}
		dirs = append(dirs, dir)
	}
	return dirs, nil
}

// ForLambda builds functions for Lambda's arm64.
func ForLambda(ctx context.Context, root, out, packages string) ([]string, error) {
	return Build(ctx, root, out, []string{"GOOS=linux", "GOARCH=arm64"}, packages)
}

// Zip packs dir/bootstrap into dir.zip and returns its size. The same program
// always gives the same bytes.
func Zip(dir string) (size int, err error) {
	program, err := os.ReadFile(filepath.Join(dir, "bootstrap"))
	if err != nil {
		return 0, err
	}
	header := &zip.FileHeader{Name: "bootstrap", Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(0o755)

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	entry, err := archive.CreateHeader(header)
	if err != nil {
		return 0, err
	}
	if _, err := entry.Write(program); err != nil {
		return 0, err
	}
	if err := archive.Close(); err != nil {
		return 0, err
	}
	return packed.Len(), os.WriteFile(dir+".zip", packed.Bytes(), 0o644)
}
