// Package method holds the entrants: the paper's baselines, its structural method, and bulla.
// Each sees an instance and nothing else.
package method

import (
	"cmp"
	"slices"

	"bulla/babel/internal/instance"
)

// Method answers for one instance at a time. Predict is safe for concurrent use, and leaves ID unset.
type Method struct {
	Name    string
	Predict func(*instance.Instance) instance.Prediction
}

// Baselines returns the methods of the paper's sections 4.1, 4.2 and 4.4.
func Baselines() []Method {
	return []Method{
		{"random", random},
		{"pairwise_contract", pairwiseContract},
		{"bounded_depth_3", boundedDepth(3)},
		{"bounded_depth_5", boundedDepth(5)},
		{"bounded_depth_8", boundedDepth(8)},
		{"graph_topology", graphTopology},
		{"cycle_plain", cyclePlain},
		{"weighted_incon", weightedInconsistency},
		{"edge_distance_ranker", edgeDistanceRanker},
		{"cycle_weighted_ranker", cycleWeightedRanker},
		{"structural_sheaf", structural},
	}
}

// worstFirst returns the indexes of scores, highest first.
func worstFirst(scores []float64) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order
}

// Recorded is the method that gives these predictions.
func Recorded(name string, predictions []instance.Prediction) Method {
	byID := map[string]instance.Prediction{}
	for _, p := range predictions {
		byID[p.ID] = p
	}
	return Method{name, func(in *instance.Instance) instance.Prediction { return byID[in.ID] }}
}
