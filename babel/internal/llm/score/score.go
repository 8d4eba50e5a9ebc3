// Package score grades a model's answers as the two papers do.
package score

import (
	"errors"
	"fmt"
	"slices"

	"bulla/babel/internal/llm/trial"
)

// Results is how one model did in one experiment. The parts that the experiment lacks are empty.
type Results struct {
	Experiment trial.Experiment `json:"experiment"`
	Model      string           `json:"model"`
	Severity   []Severity       `json:"severity,omitempty"`
	Fields     []Fields         `json:"fields,omitempty"`
	Vocabulary *Vocabulary      `json:"vocabulary,omitempty"`
	Shifts     []Shift          `json:"shifts,omitempty"`
}

// Count says how many of a condition's trials its scores rest on.
type Count struct {
	Condition  string `json:"condition"`
	Trials     int    `json:"trials"`
	Answered   int    `json:"answered"`
	Unreadable int    `json:"unreadable"` // of the answered
}

// answered is a trial, and what the model said.
type answered struct {
	trial.Trial
	text string
}

// condition is the answered trials of one condition.
type condition struct {
	Count
	answers []answered
}

// Grade scores the trials that have an answer.
func Grade(trials []trial.Trial, answers *trial.Answers) (*Results, error) {
	if len(answers.Texts) == 0 {
		return nil, errors.New("there is no answer to score")
	}
	r := &Results{Experiment: trials[0].Experiment, Model: answers.Model}
	conditions := group(trials, answers)
	switch r.Experiment {
	case trial.Severity:
		for _, c := range conditions {
			r.Severity = append(r.Severity, severity(c))
		}
		return r, nil
	case trial.Ecology, trial.Ablation:
	case trial.Vocabulary:
		r.Vocabulary = vocabulary(conditions[0])
	case trial.Lexical:
		r.Shifts = shifts(conditions)
	default:
		return nil, fmt.Errorf("unknown experiment %q", r.Experiment)
	}
	for _, c := range conditions {
		r.Fields = append(r.Fields, fields(c))
	}
	return r, nil
}

// group leaves out a condition that has no answer yet.
func group(trials []trial.Trial, answers *trial.Answers) (all []condition) {
	for _, t := range trials {
		i := slices.IndexFunc(all, func(c condition) bool { return c.Condition == t.Condition })
		if i < 0 {
			i, all = len(all), append(all, condition{Count: Count{Condition: t.Condition}})
		}
		all[i].Trials++
		if text, ok := answers.Texts[t.ID]; ok {
			all[i].Answered++
			all[i].answers = append(all[i].answers, answered{t, text})
		}
	}
	return slices.DeleteFunc(all, func(c condition) bool { return c.Answered == 0 })
}
