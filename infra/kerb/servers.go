package main

import (
	"github.com/spf13/cobra"

	"github.com/kerb/kerb/shared/app/local"
)

func serversCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "servers",
		Short:  "Find MySQL and Redis, or install them with a conda tool",
		Hidden: true, // The Makefile's first step; dev and demo do it by themselves.
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return local.InstallServers(cmd.Context(), cmd.OutOrStdout())
		},
	}
}
