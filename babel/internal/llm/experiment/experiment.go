// Package experiment writes the trials of the two papers' language-model experiments. Neither paper
// prints its prompts, so those here follow their descriptions.
package experiment

import (
	"embed"
	"errors"
	"strings"
	"text/template"

	"bulla/babel/internal/llm/trial"
)

//go:embed prompts ecology
var files embed.FS

var prompts = template.Must(template.New("").
	Funcs(template.FuncMap{"join": func(choices [6]string) string { return strings.Join(choices[:], ", ") }}).
	ParseFS(files, "prompts/*.txt"))

// list gathers the trials of one experiment. After a prompt fails, err says why.
type list struct {
	experiment trial.Experiment
	system     string // the name of a template
	trials     []trial.Trial
	err        error
}

// add completes a trial that has its condition, its case and its key. An ID that it has tells it from its repeats.
func (l *list) add(t trial.Trial, prompt string, data any) {
	t.Version, t.Experiment, t.ID = trial.Version, l.experiment, t.Condition+"/"+t.Case+t.ID
	t.System, t.Prompt = l.render(l.system, nil), l.render(prompt, data)
	l.trials = append(l.trials, t)
}

func (l *list) render(name string, data any) string {
	var text strings.Builder
	l.err = errors.Join(l.err, prompts.ExecuteTemplate(&text, name, data))
	return text.String()
}
