package main

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/spf13/cobra"
)

func cityFlag(cmd *cobra.Command, id *int64) {
	cmd.Flags().Int64Var(id, "city", 0, "the city's id (required)")
	_ = cmd.MarkFlagRequired("city") // It fails only for a flag that doesn't exist.
}

func cityPath(id int64, route string, query url.Values) string {
	return fmt.Sprintf("/v1/catalog/cities/%d/%s?%s", id, route, query.Encode())
}

func rebuildCommand() *cobra.Command {
	var request struct {
		CityID int64 `json:"city_id,omitempty"`
	}
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rebuild",
		Short: "Write the catalog to Redis again, from MySQL",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			api, err := apiClient(cmd)
			if err != nil {
				return err
			}
			var reply struct {
				Cities   int  `json:"cities"`
				Finished bool `json:"finished"`
			}
			if err := api.Do(cmd.Context(), http.MethodPost, "/v1/catalog/rebuild", request, &reply); err != nil {
				return err
			}
			switch {
			case asJSON:
				return printJSON(cmd, reply)
			case reply.Finished:
				fmt.Fprintf(cmd.OutOrStdout(), "Cities rebuilt in Redis: %d.\n", reply.Cities)
			default:
				fmt.Fprintln(cmd.OutOrStdout(), "The rebuild has begun. The schedule will finish it, and reads use MySQL until then.")
			}
			return nil
		},
	}
	cmd.Flags().Int64Var(&request.CityID, "city", 0, "rebuild only the city with this id")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the reply as JSON")
	return cmd
}
