// Package truth holds the two ground truths. It lies under judge/internal so that no method can import it.
package truth

import (
	"slices"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/restriction"
)

// samples is the number of values sent round each cycle.
const samples = 4

// Holonomy is the paper's truth: how far its restriction maps move a vector taken round a cycle.
func Holonomy(in *instance.Instance, seed string) instance.Loss {
	maps, r := restriction.New(in), instance.Rand("vectors", seed, in.ID)
	var vectors [samples]restriction.Vector
	for i := range vectors {
		for j := range vectors[i] {
			vectors[i][j] = r.NormFloat64()
		}
	}
	return func(cycle int, bridges instance.Bridges) float64 {
		sum := 0.0
		for _, v := range vectors {
			sum += maps.Carry(in.Cycles[cycle], bridges, v).Distance(v) / v.Norm()
		}
		return sum / samples
	}
}

// Blame returns the loss that each edge adds when it is the only one that is not fully bridged.
func Blame(in *instance.Instance, loss instance.Loss) []float64 {
	bridges := slices.Repeat(instance.Bridges{instance.AllFields}, len(in.Edges))
	own, blame := in.Bridge(nil), make([]float64, len(in.Edges))
	for c, cycle := range in.Cycles {
		floor := loss(c, bridges)
		for _, e := range cycle.Edges {
			bridges[e] = own[e]
			blame[e] += max(0, loss(c, bridges)-floor) / float64(len(in.Cycles))
			bridges[e] = instance.AllFields
		}
	}
	return blame
}
