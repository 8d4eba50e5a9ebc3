// Package validate is phases 1 and 2 of the paper's section 6: whether its holonomy predicts executed error.
package validate

import (
	"fmt"
	"slices"

	"bulla/babel/internal/generate"
	"bulla/babel/internal/instance"
	"bulla/babel/internal/judge"
	"bulla/babel/internal/method"
	"bulla/babel/internal/stats"
)

// Scope is some compositions, and how well each predictor does on them.
type Scope struct {
	Name   string      `json:"name"`
	Cycles [2]int      `json:"cycles"` // the fewest and the most in one composition
	Fits   []stats.Fit `json:"fits"`   // the paper's holonomy first, then the methods
}

// Run draws the compositions of both phases, and correlates each predictor with their executed error.
func Run(seed uint64, methods []method.Method) []Scope {
	measure := func(instances []*instance.Instance) (rows []row) {
		for _, in := range instances {
			executed, holonomy := judge.Severities(in, seed)
			r := row{len(in.Cycles), executed, []float64{holonomy}}
			for _, m := range methods {
				r.predicted = append(r.predicted, *m.Predict(in).Severity)
			}
			rows = append(rows, r)
		}
		return rows
	}
	names := []string{"holonomy"}
	for _, m := range methods {
		names = append(names, m.Name)
	}
	controlled, random := generate.Triangles(seed)
	triangles := measure(slices.Concat(controlled, random))
	var all []row
	var bySize []Scope
	for _, tools := range []int{8, 12, 16, 20} {
		rows := measure(generate.Complex(seed, tools, 30))
		all, bySize = append(all, rows...), append(bySize, scope(fmt.Sprintf("phase 2, %d tools", tools), names, rows))
	}
	return append([]Scope{
		scope("phase 1, all", names, triangles),
		scope("phase 1, random", names, triangles[len(controlled):]),
		scope("phase 2, all", names, all),
	}, bySize...)
}

// row is one composition.
type row struct {
	cycles    int
	executed  float64
	predicted []float64 // by predictor
}

func scope(name string, predictors []string, rows []row) Scope {
	s := Scope{Name: name, Cycles: [2]int{rows[0].cycles, rows[0].cycles}}
	var executed []float64
	predicted := make([][]float64, len(predictors))
	for _, r := range rows {
		s.Cycles, executed = [2]int{min(s.Cycles[0], r.cycles), max(s.Cycles[1], r.cycles)}, append(executed, r.executed)
		for i, value := range r.predicted {
			predicted[i] = append(predicted[i], value)
		}
	}
	for i, predictor := range predictors {
		s.Fits = append(s.Fits, stats.Correlate(predictor, "executed error", predicted[i], executed))
	}
	return s
}
