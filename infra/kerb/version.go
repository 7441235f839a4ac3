package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the linker in a release build.
var version string

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			built := "(devel)"
			if info, ok := debug.ReadBuildInfo(); ok {
				built = cmp.Or(info.Main.Version, built)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "kerb %s %s/%s %s\n", cmp.Or(version, built), runtime.GOOS, runtime.GOARCH, runtime.Version())
		},
	}
}
