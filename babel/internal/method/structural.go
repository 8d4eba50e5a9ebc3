package method

import (
	"bulla/babel/internal/instance"
	"bulla/babel/internal/restriction"
)

// structural is the paper's reference method: the Frobenius norm of H − I on each cycle, for its
// restriction maps, with repairs chosen greedily to lower that.
func structural(in *instance.Instance) instance.Prediction {
	maps := restriction.New(in)
	weights := participation(in)
	for e := range weights {
		weights[e] *= maps.Strength(e)
	}
	return instance.Prediction{
		Severity: new(in.Mean(maps.Frustration, nil)),
		Edges:    worstFirst(weights),
		Repairs:  in.Greedy(maps.Frustration, instance.MaxBudget),
	}
}
