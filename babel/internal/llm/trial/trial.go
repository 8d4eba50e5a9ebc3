// Package trial defines the two files of a language-model experiment: its trials, and one model's answers.
package trial

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"

	"bulla/babel/internal/jsonl"
)

// Version is that of both formats.
const Version = 1

// Experiment is one of the papers' experiments.
type Experiment string

// The first is BABEL's section 5.1. The others are sections 4.2 to 4.5 of "Local Interface Descriptions Do Not Compose".
const (
	Severity   Experiment = "severity"
	Ecology    Experiment = "ecology"
	Ablation   Experiment = "ablation"
	Vocabulary Experiment = "vocabulary"
	Lexical    Experiment = "lexical"
)

// Trial is one question to a model.
type Trial struct {
	Version    int        `json:"version"`
	ID         string     `json:"id"`
	Experiment Experiment `json:"experiment"`
	Condition  string     `json:"condition"`
	Case       string     `json:"case"` // the composition, which is the same across conditions
	System     string     `json:"system"`
	Prompt     string     `json:"prompt"`
	Key        Key        `json:"key"`
}

// Key is the right answer. It is never sent to a model.
type Key struct {
	Family   string  `json:"family,omitzero"`
	Holonomy float64 `json:"holonomy,omitzero"`
	Executed float64 `json:"executed,omitzero"`

	Fields []string `json:"fields,omitzero"` // the names of the blind spots' fields, in lower case
	Target string   `json:"target,omitzero"` // the one of them that the experiment is about
}

// Digest tells one wording of a question from another.
func (t Trial) Digest() string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(t.System+"\x00"+t.Prompt)))
}

// Answer is what a model said to a trial.
type Answer struct {
	Version int     `json:"version,omitzero"` // absent means 1
	ID      string  `json:"id"`
	Model   string  `json:"model"`
	Digest  string  `json:"digest,omitzero"` // of the trial, if it is known
	Text    *string `json:"text"`
}

// Read decodes the trials of one experiment.
func Read(r io.Reader) (trials []Trial, err error) {
	ids := map[string]bool{}
	err = jsonl.Read(r, func(t Trial) error {
		switch {
		case t.Prompt == "", t.Experiment == "":
			return errors.New(`this is no trial: those that "babel llm export" writes have a "prompt" and an "experiment"`)
		case ids[t.ID]:
			return fmt.Errorf("a second trial has the id %q", t.ID)
		case len(trials) > 0 && t.Experiment != trials[0].Experiment:
			return fmt.Errorf("it mixes the experiments %q and %q", trials[0].Experiment, t.Experiment)
		}
		trials, ids[t.ID] = append(trials, t), true
		return jsonl.CheckVersion(t.Version, Version)
	})
	if err == nil && len(trials) == 0 {
		err = errors.New("it holds no trial")
	}
	return trials, err
}

// Answers are those of one model, to some or all of the trials.
type Answers struct {
	Model string
	Texts map[string]string // by id
}

// ReadAnswers decodes answers, and checks that they are to these trials.
func ReadAnswers(r io.Reader, trials []Trial) (*Answers, error) {
	digests := map[string]string{}
	for _, t := range trials {
		digests[t.ID] = t.Digest()
	}
	all := &Answers{Texts: map[string]string{}}
	return all, jsonl.Read(r, func(a Answer) error {
		if err := jsonl.CheckVersion(a.Version, Version); err != nil {
			return err
		}
		_, answered := all.Texts[a.ID]
		switch {
		case a.Text == nil, a.Model == "":
			return errors.New(`an answer needs an "id", a "model" and a "text"`)
		case digests[a.ID] == "":
			return fmt.Errorf("no trial has the id %q", a.ID)
		case a.Digest != "" && a.Digest != digests[a.ID]:
			return fmt.Errorf("it answers another prompt than that of %s: the trials were exported with other flags", a.ID)
		case answered:
			return fmt.Errorf("a second answer to %s", a.ID)
		case all.Model != "" && all.Model != a.Model:
			return fmt.Errorf("it mixes the models %q and %q: give each a file of its own", all.Model, a.Model)
		}
		all.Model, all.Texts[a.ID] = a.Model, *a.Text
		return nil
	})
}

// FieldName returns the name by which a field is scored: the last part of its path, in lower case.
func FieldName(path string) string {
	return strings.ToLower(strings.Trim(path[strings.LastIndexByte(path, '.')+1:], "[] "))
}
