package tune

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/method"
)

func TestSearchFindsTheBestWeights(t *testing.T) {
	want := method.Weights{instance.Amount: 0.003, instance.Date: 1e-7, instance.Rate: 30, instance.Score: 1}
	require.Equal(t, want, search(func(w method.Weights) (score float64) {
		for f, weight := range w {
			score -= math.Abs(math.Log(weight / want[f]))
		}
		return score
	}))
}

func TestWeightsAreScaledToTheErrors(t *testing.T) {
	parts := []method.Parts{{{99}}, {{9}}, {{999}}, {{0}}}
	require.Equal(t, method.Weights{instance.Amount: 0.003}, calibrate(method.Weights{instance.Amount: 30}, parts, []float64{0.2, 0.04, 1e6, 0.01}))
}
