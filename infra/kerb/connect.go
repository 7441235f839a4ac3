package main

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/client"
)

const defaultDir = ".kerb"

// stackDir is the folder given by --dir, or else the nearest .kerb that a stack
// has used, or else a new one here.
func stackDir(cmd *cobra.Command) string {
	if dir := cmd.Flag("dir").Value.String(); dir != "" {
		return dir
	}
	here, _ := os.Getwd()
	for ; here != filepath.Dir(here); here = filepath.Dir(here) {
		if _, err := os.Stat(filepath.Join(here, defaultDir, "dev.lock")); err == nil {
			return filepath.Join(here, defaultDir)
		}
	}
	return defaultDir
}

// apiClient returns a client for KERB_URL and KERB_TOKEN, or else for the local
// stack. The local stack's key is never sent to another URL.
func apiClient(cmd *cobra.Command) (*client.Client, error) {
	url, token := os.Getenv("KERB_URL"), os.Getenv("KERB_TOKEN")
	if url != "" && token != "" {
		return client.New(url, token), nil
	}
	info, err := local.ReadDevInfo(stackDir(cmd))
	switch {
	case url != "" && strings.TrimRight(url, "/") != info.URL:
		return nil, errors.New("KERB_URL is set, so KERB_TOKEN must be too")
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("no local stack is running: start kerb dev, or set KERB_URL and KERB_TOKEN")
	case err != nil:
		return nil, err
	}
	return client.New(info.URL, cmp.Or(token, info.AdminToken)), nil
}

// environment returns the process's KERB_* variables.
func environment() map[string]string {
	vars := map[string]string{}
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "KERB_") {
			vars[name] = value
		}
	}
	return vars
}

// serverVars returns the process's settings. If they name no server, a running
// local stack's are filled in; found is false if there is none either.
func serverVars(cmd *cobra.Command) (vars map[string]string, found bool, err error) {
	vars = environment()
	if vars[local.MySQLVariable] != "" || vars[local.RedisVariable] != "" {
		return vars, true, nil
	}
	info, err := local.ReadDevInfo(stackDir(cmd))
	if errors.Is(err, fs.ErrNotExist) {
		return vars, false, nil
	}
	maps.Copy(vars, map[string]string{local.MySQLVariable: info.MySQLDSN, local.RedisVariable: info.RedisURL})
	return vars, true, err
}
