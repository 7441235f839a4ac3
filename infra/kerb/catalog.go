package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

func catalogCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "catalog", Short: "Import and export price lists, and rebuild the catalog's cache"}
	cmd.AddCommand(importCommand(), exportCommand(), rebuildCommand())
	return cmd
}

func cityFlag(cmd *cobra.Command, id *int64) {
	cmd.Flags().Int64Var(id, "city", 0, "the city's id (required)")
	_ = cmd.MarkFlagRequired("city") // It fails only for a flag that doesn't exist.
}

func cityPath(id int64, route string, query url.Values) string {
	return fmt.Sprintf("/v1/catalog/cities/%d/%s?%s", id, route, query.Encode())
}

type exportFlags struct {
	city         int64
	format, part string
	asJSON       bool
}

func exportCommand() *cobra.Command {
	var flags exportFlags
	var output string
	cmd := &cobra.Command{
		Use:     "export [FILE] --city ID",
		Short:   "Write a city's products as CSV or XLSX, to a file or to standard output",
		Example: "  kerb catalog export prices.xlsx --city 1",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				output = args[0]
			}
			return flags.run(cmd, output)
		},
	}
	cityFlag(cmd, &flags.city)
	cmd.Flags().StringVarP(&output, "output", "o", "", "the file to write; the same as FILE")
	cmd.Flags().StringVar(&flags.format, "format", "", "csv or xlsx (default: by the file's name, else csv)")
	cmd.Flags().StringVar(&flags.part, "part", "", "export one part of a large catalog, such as 1/4")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print the file's name and size as JSON")
	return cmd
}

func (f *exportFlags) run(cmd *cobra.Command, path string) error {
	if f.format == "" {
		if f.format = "csv"; strings.EqualFold(filepath.Ext(path), ".xlsx") {
			f.format = "xlsx"
		}
	}
	toStdout := path == "" || path == "-"
	if toStdout && (f.asJSON || f.format == "xlsx" && isTerminal(cmd.OutOrStdout())) {
		return errors.New("name a FILE to write the export to")
	}
	file, err := f.download(cmd)
	if err != nil {
		return err
	}
	if toStdout {
		_, err = cmd.OutOrStdout().Write(file)
		return err
	}
	// The file is touched only now, so that a failed download leaves an earlier export alone.
	if err := os.WriteFile(path, file, 0o666); err != nil {
		return err
	}
	if f.asJSON {
		return printJSON(cmd, struct {
			File  string `json:"file"`
			Bytes int    `json:"bytes"`
		}{path, len(file)})
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s.\n", path)
	return nil
}

func (f *exportFlags) download(cmd *cobra.Command) ([]byte, error) {
	api, err := apiClient(cmd)
	if err != nil {
		return nil, err
	}
	query := url.Values{"format": {f.format}}
	if f.part != "" {
		query.Set("part", f.part)
	}
	request, err := api.NewRequest(cmd.Context(), http.MethodGet, cityPath(f.city, "export", query), nil)
	if err != nil {
		return nil, err
	}
	reply, err := api.Send(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	return io.ReadAll(reply.Body)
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
