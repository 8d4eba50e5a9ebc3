// Package tune chooses the weights of the methods that have some.
package tune

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/judge"
	"bulla/babel/internal/method"
	"bulla/babel/internal/parallel"
)

// executed are the fields that the executor works on.
var executed = []instance.Field{instance.Amount, instance.Date, instance.Rate, instance.Score}

// Run fits each method to the executed error of some instances: its severity by Spearman's
// correlation, and its blame by the sum of P@1, P@3 and P@5.
func Run(ctx context.Context, instances []*instance.Instance, seed uint64, methods []method.Tunable) (method.Tuning, error) {
	tuning := method.Tuning{Version: 1, Methods: map[string]method.Weighed{}}
	j, err := judge.New(ctx, instances, seed)
	if err != nil {
		return tuning, err
	}
	for _, m := range methods {
		parts, err := parallel.Map(ctx, instances, func(_ context.Context, in *instance.Instance) (method.Parts, error) { return m.Parts(in), nil })
		if err != nil {
			return tuning, err
		}
		scores := func(predict func(method.Parts) instance.Prediction) judge.Scores {
			predictions := make([]instance.Prediction, len(parts))
			for i, p := range parts {
				predictions[i] = predict(p)
			}
			return j.Executed(predictions)
		}
		severity := search(func(w method.Weights) float64 {
			return scores(func(p method.Parts) instance.Prediction { return instance.Prediction{Severity: p.Severity(w)} }).A.Spearman
		})
		tuning.Methods[m.Name] = method.Weighed{
			Severity: calibrate(severity, parts, j.Errors()),
			Blame: search(func(w method.Weights) float64 {
				b := scores(func(p method.Parts) instance.Prediction { return instance.Prediction{Edges: p.Edges(w)} }).B
				if b == nil { // no edge is to blame anywhere
					return 0
				}
				return b.P1 + b.P3 + b.P5
			}),
		}
	}
	return tuning, ctx.Err()
}

// enough is the least gain that moves a weight, so that rounding decides nothing.
const enough = 1e-4

// search starts with weights of 1, and gives each in turn its best value until none changes.
func search(score func(method.Weights) float64) method.Weights {
	best := method.Weights{}
	for _, f := range executed {
		best[f] = 1
	}
	most := score(best)
	for moved := true; moved; {
		moved = false
		for _, f := range executed {
			for _, weight := range steps() {
				tried := maps.Clone(best)
				tried[f] = weight
				if s := score(tried); s > most+enough {
					best, most, moved = tried, s, true
				}
			}
		}
	}
	return best
}

// steps are 30,000, 10,000, 3,000 and so on down to 1e-8.
func steps() (all []float64) {
	for power := 4; power >= -8; power-- {
		all = append(all, shift(3, power), shift(1, power))
	}
	return all
}

// calibrate scales weights by the power of ten that brings a typical severity nearest to its
// error. A correlation leaves the scale open, but rank sets it against holonomy, which counts 1.
func calibrate(w method.Weights, parts []method.Parts, errors []float64) method.Weights {
	var logs []float64
	for i, p := range parts {
		if ratio := errors[i] / *p.Severity(w); ratio > 0 && !math.IsInf(ratio, 0) {
			logs = append(logs, math.Log10(ratio))
		}
	}
	if len(logs) == 0 {
		return w
	}
	slices.Sort(logs)
	for f := range w {
		w[f] = shift(w[f], int(math.Round(logs[len(logs)/2])))
	}
	return w
}

// shift multiplies a number of one digit by a power of ten, and leaves it with one digit.
func shift(x float64, power int) float64 {
	shifted, _ := strconv.ParseFloat(fmt.Sprintf("%.0e", x*math.Pow10(power)), 64)
	return shifted
}
