package main

import (
	"github.com/spf13/cobra"

	"github.com/kerb/kerb/infra/internal/demo"
)

func demoCommand() *cobra.Command {
	var options demo.Options
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Drive all four parts through HTTP, on temporary servers",
		Long:  "Start a temporary stack, drive all four parts through HTTP, and count what happened.\nIt fails if a count is off.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return demo.Run(cmd.Context(), options, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&options.Trips, "trips", "", "a CSV file of trips, whose first 250 are dispatched (default: a sample)")
	cmd.Flags().StringVar(&options.Prices, "prices", "", "a price list to import and serve (default: a sample)")
	return cmd
}
