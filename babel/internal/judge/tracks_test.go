package judge

import (
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/generate"
	"bulla/babel/internal/instance"
)

func TestPrecision(t *testing.T) {
	blame := []float64{5, 0, 5, 1, 0}
	require.Equal(t, 1.0, precision([]int{2}, blame, 1), "a tie counts")
	require.Equal(t, 0.0, precision([]int{3, 0}, blame, 1))
	require.InDelta(t, 2.0/3, precision([]int{3, 1, 0, 2}, blame, 3), 1e-12)
	require.InDelta(t, 1.0/3, precision([]int{1, 4, 3}, blame, 5), 1e-12, "blameless edges never count")
}

func TestRepairsAreScoredWithinTheirBudget(t *testing.T) {
	// A bridge on edge 0 halves the error, one on edge 1 multiplies it by 1000, and both end it.
	in := &instance.Instance{Edges: make([]instance.Edge, 2), Cycles: make([]instance.Cycle, 1)}
	a := answer{in: in, severity: 1, bestGain: 0.5, loss: func(_ int, b instance.Bridges) float64 {
		return [2][2]float64{{1, 1000}, {0.5, 0}}[b[0]][b[1]]
	}}
	good, bad := instance.Repair{Edge: 0, Field: instance.Amount}, instance.Repair{Edge: 1, Field: instance.Amount}

	require.Equal(t,
		&TrackC{[5]float64{-1, 1, 1, 1, 1}, 0.5, FirstRepairs{Failing: 1, Harmed: 1, Helpable: 1}},
		trackC([]attempt{{a, instance.Prediction{Repairs: []instance.Repair{bad, good}}}}))
	require.Equal(t,
		&TrackC{[5]float64{0.5, 0, 0, 0, 0}, 0.5, FirstRepairs{Failing: 1, Helpable: 1, GainsNear: 1, LeavesNear: 1}},
		trackC([]attempt{{a, instance.Prediction{Repairs: []instance.Repair{}, Plans: map[int][]instance.Repair{1: {good, bad}}}}}))
}

func TestTheTruthScoresFullMarksOnItselfOnly(t *testing.T) {
	instances, err := generate.Split(1, "dev", 4)
	require.NoError(t, err)
	j, err := New(t.Context(), instances, 1)
	require.NoError(t, err)
	var predictions []instance.Prediction
	for _, a := range j.executed {
		predictions = append(predictions, instance.Prediction{Severity: &a.severity, Repairs: a.in.Greedy(a.loss, 1)})
	}
	result := j.Score("oracle", predictions)
	require.InDelta(t, 1, result.Executed.Pooled.Spearman, 1e-9)
	require.Less(t, result.Holonomy.Pooled.Spearman, 0.9)
	c := result.Executed.Overall.C
	require.Positive(t, c.Helpable)
	require.Equal(t, c.Helpable, c.GainsNear)
	require.Equal(t, c.BestFirst, c.Reduction[0])
	require.Nil(t, result.Executed.Overall.B)
}

func TestSubtletyFallsInThePapersBands(t *testing.T) {
	for executed, want := range map[float64]struct {
		band      Band
		low, high float64
	}{1e-6: {High, 0.85, 0.95}, 0.009: {High, 0.85, 0.95}, 0.05: {Medium, 0.6, 0.85}, 99: {Low, 0, 0.3}, 86400: {Low, 0, 0.3}} {
		require.Equal(t, want.band, BandOf(executed))
		require.InDelta(t, (want.low+want.high)/2, subtlety(executed), (want.high-want.low)/2+1e-9, executed)
	}
	require.Equal(t, Coherent, BandOf(0))
}
