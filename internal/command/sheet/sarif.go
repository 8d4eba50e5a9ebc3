package sheet

import (
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"bulla/internal/output/terminal"
)

var levels = map[Kind]string{
	Missing: "error", FailedGate: "error", New: "error",
	Disagreement: "warning", Holonomy: "warning",
	Undisclosed: "note", Homonym: "note",
}

// WriteSARIF writes SARIF 2.1.0, with a rule for each kind of finding. Advice is left out.
func (s *Sheet) WriteSARIF(w io.Writer) error {
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(sarif.NewToolComponent().WithName("bulla").WithVersion(s.Version)))
	complete := true
	for _, section := range s.Sections {
		level, ok := levels[section.Kind]
		if !ok || section.Empty() {
			continue
		}
		complete = complete && section.Kind != Missing
		id, index := string(section.Kind), len(run.Tool.Driver.Rules)
		run.AddRule(id).WithDescription(section.Title).
			WithFullDescription(sarif.NewMultiformatMessageString().WithText(section.Meaning))
		for _, f := range section.Findings {
			result := sarif.NewResult().WithRuleID(id).WithRuleIndex(index).WithLevel(level).WithMessage(message(f))
			for _, file := range f.Files {
				result.AddLocation(location(file))
			}
			run.Results = append(run.Results, result)
		}
	}
	run.AddInvocation(sarif.NewInvocation().WithExecutionSuccessful(complete))
	run.Properties = sarif.NewPropertyBag()
	for _, f := range slices.Concat(s.Lead, s.Figures) {
		run.Properties.Add(f.Key, f.Value)
	}
	if err := sarif.NewReport().AddRun(run).PrettyWrite(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// In a SARIF message, [text](target) makes a link and braces make a placeholder.
var plain = strings.NewReplacer("](", "] (", "{", "{{", "}", "}}")

func message(f Finding) *sarif.Message {
	lines := []string{terminal.Line(f.Title)}
	for _, row := range f.Rows {
		lines = append(lines, terminal.Line(strings.Join(row, "  ")))
	}
	return sarif.NewTextMessage(plain.Replace(strings.Join(lines, "\n")))
}

// location makes a path under the working directory relative, as code scanning needs it to be.
func location(file string) *sarif.Location {
	if dir, err := os.Getwd(); err == nil {
		file = strings.TrimPrefix(file, dir+string(filepath.Separator))
	}
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri.String())).
		WithRegion(sarif.NewRegion().WithStartLine(1)))
}
