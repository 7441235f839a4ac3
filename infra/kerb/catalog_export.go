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
