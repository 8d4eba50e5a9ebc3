// Package exchange writes instances and prompts for outside methods, and reads their instances and predictions.
// Every file holds one JSON object a line.
package exchange

import (
	_ "embed"
	"strings"
	"text/template"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/jsonl"
)

const (
	version = 1 // of all three formats
	// extendedVersion is that of an instance with "reads", "bridged" or "sigma", which version 1 lacks.
	extendedVersion = 2
)

//go:embed prompt.txt
var promptText string

var promptTemplate = template.Must(template.New("prompt").Parse(promptText))

type instanceLine struct {
	Version           int `json:"version"`
	instance.Instance `json:",inline"`
}

type promptLine struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Prompt  string `json:"prompt"`
}

type predictionLine struct {
	Version             int `json:"version,omitzero"` // absent means 1
	instance.Prediction `json:",inline"`
}

// Instances encodes instances.
func Instances(instances []*instance.Instance) ([]byte, error) {
	return lines(instances, func(in *instance.Instance) (instanceLine, error) {
		if !in.Cancels() || in.Sigma != 0 {
			return instanceLine{extendedVersion, *in}, nil
		}
		return instanceLine{version, *in}, nil
	})
}

// Prompts encodes, for each instance, a question that a language model can answer with a prediction.
func Prompts(instances []*instance.Instance) ([]byte, error) {
	return lines(instances, func(in *instance.Instance) (promptLine, error) {
		var prompt strings.Builder
		err := promptTemplate.Execute(&prompt, in)
		return promptLine{version, in.ID, prompt.String()}, err
	})
}

// Predictions encodes what Read decodes.
func Predictions(predictions []instance.Prediction) ([]byte, error) {
	return lines(predictions, func(p instance.Prediction) (predictionLine, error) { return predictionLine{version, p}, nil })
}

func lines[T, L any](items []T, convert func(T) (L, error)) ([]byte, error) {
	all := make([]L, len(items))
	for i, item := range items {
		var err error
		if all[i], err = convert(item); err != nil {
			return nil, err
		}
	}
	return jsonl.Encode(all)
}
