package method

import (
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/instance"
)

// ring joins four tools in one cycle. The second counts in cents, and the rest in dollars.
func ring() *instance.Instance {
	in := &instance.Instance{Cycles: []instance.Cycle{{Tools: []int{0, 1, 2, 3}, Edges: []int{0, 1, 2, 3}}}}
	for i, unit := range []string{"dollars", "cents", "dollars", "dollars"} {
		in.Tools = append(in.Tools, instance.Tool{Name: string(rune('a' + i)), Conventions: instance.Bundle{Amount: unit}})
		in.Edges = append(in.Edges, instance.Edge{From: i, To: (i + 1) % 4, Fields: []instance.Field{instance.Amount}})
	}
	return in
}

var bothSeams = []instance.Repair{{Edge: 0, Field: instance.Amount}, {Edge: 1, Field: instance.Amount}}

func load(t *testing.T) *Bulla {
	b, err := Load()
	require.NoError(t, err)
	return b
}

func TestBaselinesOnARing(t *testing.T) {
	said := map[string]instance.Prediction{}
	for _, m := range load(t).All() {
		said[m.Name] = m.Predict(ring())
	}
	for name, want := range map[string]float64{
		"pairwise_contract": 0,
		"bounded_depth_3":   0, // the cycle is longer than its tests
		"bounded_depth_5":   1,
		"graph_topology":    0.5,
		"plain_size":        198,
		"fitted_distance":   2 * load(t).tuning.Methods[fitted].Severity[instance.Amount],
		"cycle_plain":       2,
		"weighted_incon":    0.5,
	} {
		require.Equal(t, want, *said[name].Severity, name)
	}
	for _, name := range []string{"edge_distance_ranker", "cycle_weighted_ranker", "structural_sheaf"} {
		require.ElementsMatch(t, []int{0, 1}, said[name].Edges[:2], name)
	}
	require.Equal(t, bothSeams, said["cycle_plain"].Repairs)
	require.Equal(t, bothSeams, said["whole_field"].Plan(2))
	require.Empty(t, said["whole_field"].Plan(1))
}

func TestBullaBridgesBothSeamsOrNeither(t *testing.T) {
	for _, m := range []Method{load(t).Tuned(), load(t).Untuned()} {
		p := m.Predict(ring())
		require.Positive(t, *p.Severity, m.Name)
		require.ElementsMatch(t, []int{0, 1}, p.Edges[:2], m.Name)
		require.Empty(t, p.Plan(1), m.Name)
		require.ElementsMatch(t, bothSeams, p.Plan(2), m.Name)
	}
}

func TestBullaFinishesAHalfBridgedCycleWithOneRepair(t *testing.T) {
	in := ring()
	in.Edges[0].Bridged = []instance.Field{instance.Amount}
	cycles, twisted := load(t).Twisted([]*instance.Instance{ring(), in})
	require.Equal(t, []int{2, 1}, []int{cycles, twisted})
	p := load(t).Untuned().Predict(in)
	require.Equal(t, bothSeams[1:], p.Plan(1))
	require.Greater(t, *p.Severity, *load(t).Untuned().Predict(ring()).Severity, "one mismatch that stays is worse than two that cancel")
}

func TestARepairThatBridgesBothWaysCountsOnce(t *testing.T) {
	in := ring()
	in.Tools[1].Reads = &instance.Bundle{Amount: "millis"}
	require.ElementsMatch(t, bothSeams, load(t).Untuned().Predict(in).Plan(2))
}

// The search for weights relies on this.
func TestTheTunedSeverityIsTheSumOfItsParts(t *testing.T) {
	b := load(t)
	parts := b.Tunables()[1].Parts(ring())
	require.InEpsilon(t, *b.Tuned().Predict(ring()).Severity, *parts.Severity(b.tuning.Methods[Tuned].Severity), 1e-9)
}
