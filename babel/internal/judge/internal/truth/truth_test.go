package truth

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/generate"
	"bulla/babel/internal/instance"
)

// triangle joins three tools that differ only in their amounts. Edge i leaves tool i.
func triangle(units ...string) *instance.Instance {
	in := &instance.Instance{Cycles: []instance.Cycle{{Tools: []int{0, 1, 2}, Edges: []int{0, 1, 2}}}}
	for i, unit := range units {
		in.Tools = append(in.Tools, instance.Tool{Conventions: instance.Bundle{Amount: unit, Precision: "full"}})
		in.Edges = append(in.Edges, instance.Edge{From: i, To: (i + 1) % 3, Fields: []instance.Field{instance.Amount}})
	}
	return in
}

func TestWalkMisreadsAtEachTool(t *testing.T) {
	addTwo := func(x float64) float64 { return x + 2 }
	dollars, cents := codec{scale: 1}, codec{scale: 100}
	codecs := []codec{dollars, cents, dollars}
	l := lane{reads: codecs, writes: codecs, operations: []operation{addTwo, addTwo, addTwo}}
	all := instance.AllFields
	for name, c := range map[string]struct {
		bridges instance.Bridges
		forward bool
		want    float64
	}{
		"the two dollars of the cents tool come back as 200": {instance.Bridges{0, 0, 0}, true, 304},
		"a lone bridge leaves cents to be read as dollars":   {instance.Bridges{all, 0, 0}, true, 10402},
		"the other way, it divides by 100":                   {instance.Bridges{all, 0, 0}, false, 3.04},
		"two bridges mend it":                                {instance.Bridges{all, all, 0}, true, 106},
	} {
		got, want := l.walk(triangle().Cycles[0], c.bridges, 0, c.forward, 100)
		require.InDelta(t, c.want, got, 1e-9, name)
		require.InDelta(t, 106, want, 1e-9, name)
	}
}

func TestAToolThatWritesAnotherConventionLeavesItsMark(t *testing.T) {
	keep := func(x float64) float64 { return x }
	dollars, cents := codec{scale: 1}, codec{scale: 100}
	l := lane{reads: []codec{dollars, dollars, dollars}, writes: []codec{dollars, cents, dollars}, operations: []operation{keep, keep, keep}}
	got, want := l.walk(triangle().Cycles[0], instance.Bridges{0, 0, 0}, 0, true, 5)
	require.Equal(t, []float64{500, 5}, []float64{got, want})
	got, _ = l.walk(triangle().Cycles[0], instance.Bridges{0, instance.AllFields, 0}, 0, true, 5)
	require.Equal(t, 5.0, got, "one bridge, on the edge that leaves it")
}

func TestAnInstancesOwnBridgeActsAsARepairDoes(t *testing.T) {
	in := triangle("dollars", "cents", "dollars")
	want := in.Mean(Executed(in, "1"), []instance.Repair{{Edge: 0, Field: instance.Amount}})
	in.Edges[0].Bridged = []instance.Field{instance.Amount}
	require.Equal(t, want, in.Mean(Executed(in, "1"), nil))
	require.Zero(t, Blame(in, Executed(in, "1"))[0])
}

func TestCodecsAgreeWithTheAlmanac(t *testing.T) {
	const noon2000 = 946728000
	for format, want := range map[string]float64{"epoch_days": 10957.5, "excel_serial": 36526.5, "julian_day": 2451545} {
		require.InDelta(t, want, codecs[instance.Date][format].encode(noon2000), 1e-6, format)
	}
	for _, k := range kinds {
		for _, choice := range instance.Choices[k.field.Index()] {
			require.Contains(t, codecs[k.field], choice)
		}
	}
}

func TestOnlyAMismatchedEdgeIsBlamed(t *testing.T) {
	in := triangle("dollars", "cents", "dollars")
	for _, model := range []func(*instance.Instance, string) instance.Loss{Executed, Holonomy} {
		blame := Blame(in, model(in, "1"))
		require.Positive(t, blame[0])
		require.Positive(t, blame[1])
		require.Zero(t, blame[2])
	}
}

func TestAFieldThatCannotGoRoundAddsNothing(t *testing.T) {
	in := triangle("dollars", "cents", "dollars")
	require.Positive(t, in.Mean(Executed(in, "1"), nil))
	in.Edges[2].Fields = []instance.Field{instance.ID}
	require.Zero(t, in.Mean(Executed(in, "1"), nil))
}

func TestCoherentInstancesHaveNoError(t *testing.T) {
	instances, err := generate.Split(7, "dev", 3)
	require.NoError(t, err)
	for _, in := range instances {
		for i := range in.Tools {
			in.Tools[i].Conventions = in.Tools[0].Conventions
		}
		require.Zero(t, in.Mean(Executed(in, "7"), nil), in.ID)
		require.Zero(t, in.Mean(Holonomy(in, "7"), nil), in.ID)
	}
}

func TestExecutedErrorIgnoresHowACycleIsWritten(t *testing.T) {
	in := triangle("dollars", "cents", "millis")
	repair := []instance.Repair{{Edge: 1, Field: instance.Amount}}
	want := in.Mean(Executed(in, "1"), repair)
	slices.Reverse(in.Cycles[0].Tools)
	in.Cycles[0].Edges = []int{1, 0, 2}
	require.InEpsilon(t, want, in.Mean(Executed(in, "1"), repair), 1e-9)
}
