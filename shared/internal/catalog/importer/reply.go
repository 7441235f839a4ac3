package importer

import (
	"fmt"
	"net/http"

	"github.com/kerb/kerb/shared/internal/catalog/importer/pricelist"
	"github.com/kerb/kerb/shared/internal/platform/problem"
)

// ImportReport is what every import tells about its file, whether or not it is accepted.
type ImportReport struct {
	pricelist.Layout
	Fields          []string         `json:"fields" doc:"The fields that map accepts."`
	Warnings        []pricelist.Note `json:"warnings"`
	WarningsOmitted int              `json:"warnings_omitted"`
}

// ImportResult is what an import did, or as a dry run would do.
type ImportResult struct {
	DryRun bool `json:"dry_run"`
	pricelist.Counts
	ImportReport
	Changes        []pricelist.Change `json:"changes"`
	ChangesOmitted int                `json:"changes_omitted" doc:"How many more there are than the reply has room for."`
}

// ImportRefusal lists what is wrong with a file.
type ImportRefusal struct {
	*problem.Problem
	Errors        []pricelist.Note `json:"errors"`
	ErrorsOmitted int              `json:"errors_omitted"`
	ImportReport
}

func importReply(list *pricelist.List, plan *pricelist.Plan, dryRun bool) (ImportResult, error) {
	report := ImportReport{Layout: list.Layout, Fields: pricelist.Fields(), Warnings: plan.Warnings.ByRow()}
	report.WarningsOmitted = plan.Warnings.Count - len(report.Warnings)
	if faults := plan.Errors.ByRow(); len(faults) > 0 {
		detail := "nothing was imported: " + faults[0].Error()
		if more := plan.Errors.Count - 1; more > 0 {
			detail += fmt.Sprintf(" (and %d more)", more)
		}
		return ImportResult{}, &ImportRefusal{
			Problem: problem.New(http.StatusUnprocessableEntity, "import_invalid", "%s", detail),
			Errors:  faults, ErrorsOmitted: plan.Errors.Count - len(faults), ImportReport: report,
		}
	}
	result := ImportResult{DryRun: dryRun, Counts: plan.Counts, ImportReport: report}
	result.Changes, result.ChangesOmitted = plan.List()
	return result, nil
}
