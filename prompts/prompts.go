// Package prompts holds the text that agents read.
package prompts

import (
	_ "embed"
	"slices"
	"strings"
	"text/template"

	"bulla/internal/output/terminal"
	"bulla/manifests"
)

var (
	//go:embed instructions.txt
	instructions string
	//go:embed group.txt
	groupInstructions string
	//go:embed composition.tmpl
	compositionText string
)

// fieldBudget bounds the fields that a prompt lists, and so its length. Servers share it equally.
const fieldBudget = 400

// Instructions tells an agent how to work with bulla, in any mode. It leaves most of the 2 KB
// that clients read to the backends' own.
func Instructions() string { return strings.TrimSpace(instructions) }

// GroupInstructions is Instructions for servers that keep their own names, each behind bulla run.
func GroupInstructions() string { return strings.TrimSpace(groupInstructions) }

// InstructionsWithoutTools is Instructions less its last line, which is on the meta-tools.
func InstructionsWithoutTools() string {
	text, _, _ := strings.Cut(instructions, "\n")
	return strings.TrimSpace(text)
}

// Composition asks a model for the hidden conventions between servers. Grouping by server and the
// words "hidden conventions" each add 33 points to how often a model finds one (Local Interface
// Descriptions Do Not Compose, section 4.3), so both must stay.
func Composition(servers []*manifests.Manifest) string {
	groups := make([]group, len(servers))
	for i, m := range servers {
		groups[i] = newGroup(m, fieldBudget/len(servers))
	}
	var text strings.Builder
	layout := template.New("").Funcs(template.FuncMap{"name": name})
	if err := template.Must(layout.Parse(compositionText)).Execute(&text, groups); err != nil {
		panic(err) // the template is embedded, and a Builder does not fail
	}
	return text.String()
}

// group is a server as the prompt shows it.
type group struct {
	Name    string
	Tools   []manifests.Tool // with their classified fields only
	Omitted int
}

func newGroup(m *manifests.Manifest, budget int) group {
	g := group{Name: m.Server}
	for _, tool := range m.Tools {
		fields := slices.DeleteFunc(slices.Clone(tool.Fields), func(f *manifests.Field) bool { return !f.Classified() })
		switch {
		case len(fields) > budget:
			g.Omitted++
		case len(fields) > 0:
			g.Tools = append(g.Tools, manifests.Tool{Name: tool.Name, Fields: fields})
			budget -= len(fields)
		}
	}
	return g
}

// name keeps a server's text from opening a line of its own, or filling the prompt.
func name(s string) string { return terminal.Clip(terminal.Line(s), 80) }
