package stats

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSpearmanSharesTiedRanks(t *testing.T) {
	require.Equal(t, []float64{3, 0.5, 2, 0.5}, ranks([]float64{9, 1, 5, 1}))
	// One swap of neighbours among five: 1 − 6·2/(5·24).
	require.InDelta(t, 0.9, Spearman([]float64{1, 2, 3, 4, 500}, []float64{2, 1, 3, 4, 5}), 1e-12)
	require.Zero(t, Pearson([]float64{0.1, 0.1, 0.1}, []float64{1, 2, 3}))
	require.Zero(t, Spearman(nil, nil))
}

func TestFiguresThatThePapersPrint(t *testing.T) {
	require.InDelta(t, 1.5e-4, significance(0.423, 75), 1e-5)
	require.InDelta(t, 0.005, significance(0.28, 100), 5e-4)
	require.InDelta(t, 0.0078, McNemar(8, 0), 5e-5)
	low, high := Bootstrap(rand.New(rand.NewPCG(1, 2)), append(slices.Repeat([]float64{1}, 21), 0, 0, 0))
	require.InDelta(t, 0.75, low, 0.05)
	require.Equal(t, 1.0, high)
}

func TestExactTestsAtTheirEdges(t *testing.T) {
	require.InDelta(t, 34.0/70, Fisher(3, 1, 1, 3), 1e-9, "the lady tasting tea")
	require.InDelta(t, 1, Fisher(0, 0, 0, 0), 1e-9)
	require.Equal(t, 1.0, McNemar(0, 0))
	require.Zero(t, significance(1, 10))
}
