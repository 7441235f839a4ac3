package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/kerb/kerb/shared/app/local"
	"github.com/kerb/kerb/shared/app/migrateapp"
)

func migrateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "migrate",
		Short: "Apply migrations, and make the first admin",
		Long: "Apply migrations to the database named by KERB_MYSQL_DSN, or else to that of a running kerb dev.\n" +
			"If it has no admin, make one with KERB_ADMIN_PASSWORD, or with a password that is printed once.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			vars, found, err := serverVars(cmd)
			if err != nil {
				return err
			}
			if !found {
				return errors.New("there is no database to migrate: set KERB_MYSQL_DSN (kerb dev migrates its own)")
			}
			// Migrating never connects to Redis, so it needn't be named.
			vars[local.RedisVariable] = cmp.Or(vars[local.RedisVariable], "redis://127.0.0.1")
			rt, err := local.Connect(vars)
			if err != nil {
				return err
			}
			defer func() { _ = rt.Close() }()
			result, err := migrateapp.Migrate(rt)(cmd.Context())
			if err != nil {
				return err
			}

			out := cmd.OutOrStdout()
			for _, name := range result.Applied {
				fmt.Fprintln(out, "Applied", name)
			}
			for _, warning := range result.Warnings {
				fmt.Fprintln(out, "Warning:", warning)
			}
			fmt.Fprintln(out, "The schema is up to date.")
			if result.AdminCreated && os.Getenv("KERB_ADMIN_PASSWORD") == "" {
				fmt.Fprintf(out, "Admin login: %s / %s\n", rt.Settings.AdminUsername, rt.Settings.AdminPassword)
			}
			return nil
		},
	}
}
