package method

import (
	"slices"

	"bulla/babel/internal/instance"
)

// The methods here are not in the paper. Each has some of what bulla has, and composes no maps round a cycle.

// carried sums a measure of each mismatch over the cycles that carry it, as a mean over all cycles.
func carried(in *instance.Instance, measure func(instance.Repair) float64) Parts {
	parts := make(Parts, len(in.Edges))
	for e, cycles := range in.Through() {
		for _, f := range in.Mismatched(e) {
			if n := carriers(in, cycles, f); n > 0 {
				parts[e][f.Index()] = measure(instance.Repair{Edge: e, Field: f}) * float64(n) / float64(len(in.Cycles))
			}
		}
	}
	return parts
}

// carriers counts those of some cycles that a field can go round.
func carriers(in *instance.Instance, cycles []int, f instance.Field) (n int) {
	for _, c := range cycles {
		if in.Carries(in.Cycles[c], f) {
			n++
		}
	}
	return n
}

// counts knows nothing of the size of a mismatch.
func counts(in *instance.Instance) Parts {
	return carried(in, func(instance.Repair) float64 { return 1 })
}

// sizes takes the distortion of each mismatch, in the worse direction.
func (w writers) sizes(in *instance.Instance) Parts {
	return carried(in, func(seam instance.Repair) float64 {
		there, back := w.misreadings(in, seam)
		return max(there.Distortion(), back.Distortion())
	})
}

// summed is the method that adds up weighed parts.
func summed(name string, parts func(*instance.Instance) Parts, w Weighed) Method {
	return Method{name, func(in *instance.Instance) instance.Prediction {
		p := parts(in)
		return instance.Prediction{Severity: p.Severity(w.Severity), Edges: p.Edges(w.Blame)}
	}}
}

// wholeField bridges all the mismatches of a field that some cycle carries, or none. It takes the
// fields by weight times size, and passes over one that does not fit the budget.
func (w writers) wholeField(weights Weights) Method {
	return Method{"whole_field", func(in *instance.Instance) instance.Prediction {
		harm, seams := make([]float64, len(instance.Fields)), make([][]instance.Repair, len(instance.Fields))
		for e, sizes := range w.sizes(in) {
			for i, f := range instance.Fields {
				if part := weights[f] * sizes[i]; part > 0 {
					harm[i], seams[i] = harm[i]+part, append(seams[i], instance.Repair{Edge: e, Field: f})
				}
			}
		}
		return planned(func(budget int) (plan []instance.Repair) {
			for _, i := range worstFirst(harm) {
				if len(plan)+len(seams[i]) <= budget {
					plan = slices.Concat(plan, seams[i])
				}
			}
			return plan
		})
	}}
}

// planned answers track C with a plan for each budget.
func planned(plan func(budget int) []instance.Repair) instance.Prediction {
	p := instance.Prediction{Plans: map[int][]instance.Repair{}}
	for _, budget := range instance.Budgets {
		p.Plans[budget] = append([]instance.Repair{}, plan(budget)...) // nil would leave the track out
	}
	p.Repairs = p.Plans[instance.MaxBudget]
	return p
}
