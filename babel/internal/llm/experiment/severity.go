package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/judge"
	"bulla/babel/internal/llm/trial"
	"bulla/babel/internal/restriction"
)

// Severity asks for the severity of each instance in three ways: plainly, with steps to follow, and
// with the very matrices that the truth is made of.
func Severity(instances []*instance.Instance, seed uint64) ([]trial.Trial, error) {
	l := list{experiment: trial.Severity, system: "severity system"}
	for _, in := range instances {
		key := trial.Key{Family: in.Family}
		key.Executed, key.Holonomy = judge.Severities(in, seed)
		for _, condition := range []string{"plain", "guided", "oracle"} {
			l.add(trial.Trial{Condition: condition, Case: in.ID, Key: key}, condition, worked{in})
		}
	}
	return l.trials, l.err
}

// worked is an instance, with the figures that its prompts give.
type worked struct{ *instance.Instance }

// Around sums the distances round a cycle.
func (w worked) Around(c instance.Cycle) (sum int) {
	for _, e := range c.Edges {
		sum += w.Distance(e)
	}
	return sum
}

type matrix struct {
	Edge int
	Rows [len(instance.Fields)]restriction.Vector
}

// Matrices returns those that are not the identity.
func (w worked) Matrices() (all []matrix) {
	maps := restriction.New(w.Instance)
	for e := range w.Edges {
		if w.Distance(e) > 0 {
			all = append(all, matrix{e, maps.Matrix(e)})
		}
	}
	return all
}

// Product spells a cycle's holonomy in those matrices.
func (w worked) Product(c instance.Cycle) string {
	var factors []string
	for i, e := range slices.Backward(c.Edges) {
		switch {
		case w.Distance(e) == 0:
		case w.Edges[e].From == c.Tools[i]:
			factors = append(factors, fmt.Sprintf("R%d", e))
		default:
			factors = append(factors, fmt.Sprintf("R%d'", e))
		}
	}
	return cmp.Or(strings.Join(factors, " "), "I")
}
