// Command pack builds each function for Lambda into build/<name>/bootstrap,
// and with -zip packs it into build/<name>.zip.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/kerb/kerb/infra/internal/bundle"
)

func main() {
	zip := flag.Bool("zip", false, "also write the zips")
	flag.Parse()
	if err := run(*zip); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", err)
		os.Exit(1)
	}
}

func run(zip bool) error {
	if err := os.MkdirAll("build", 0o755); err != nil {
		return err
	}
	dirs, err := bundle.ForLambda(context.Background(), ".", "build", "./functions/...")
	if err != nil || !zip {
		return err
	}
	var group errgroup.Group
	for _, dir := range dirs {
		group.Go(func() error {
			_, err := bundle.Zip(dir)
			return err
		})
	}
	return group.Wait()
}
