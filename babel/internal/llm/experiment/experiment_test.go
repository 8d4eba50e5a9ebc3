package experiment

import (
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/generate"
	"bulla/babel/internal/instance"
	"bulla/babel/internal/restriction"
)

func TestAViewChangesOnlyWhatItSays(t *testing.T) {
	const tool = `{"name": "list", "description": "Lists.", "annotations": {}, "inputSchema": {"required": ["direction"], "properties": {
		"direction": {"description": "direction", "enum": ["path"]}, "description": {"properties": {"path": {}}}}}}`
	for want, v := range map[string]view{
		`{"name":"list","description":"Lists.","inputSchema":{"required":["path"],"properties":{"path":{"description":"direction","enum":["path"]},"description":{"properties":{"direction":{}}}}}}`: {
			renamed: map[string]string{"direction": "path", "path": "direction"}},
		`{"name":"tool_3","inputSchema":{"required":["direction"],"properties":{"direction":{"enum":["path"]},"description":{"properties":{"path":{}}}}}}`: {
			anonymous: true, stripped: true},
	} {
		got, err := v.tool([]byte(tool), 3)
		require.NoError(t, err)
		require.Equal(t, want, string(got))
	}
}

func TestEcologyHasThePapersTwoBlindSpots(t *testing.T) {
	trials, err := Ecology(nil, 1)
	require.NoError(t, err)
	blind, cases := map[string][]string{}, map[string]bool{}
	for _, tr := range trials {
		if cases[tr.Case] = true; len(tr.Key.Fields) > 0 {
			blind[tr.Case] = tr.Key.Fields
		}
	}
	require.Len(t, cases, 8)
	require.Equal(t, map[string][]string{"data_loader+file_reader": {"path"}, "data_loader+event_logger": {"timestamp"}}, blind)
}

func TestTheOraclesMatricesAreThoseOfTheTruth(t *testing.T) {
	triangles, _ := generate.Triangles(1)
	w := worked{triangles[0]}
	require.Equal(t, "R1 R0", w.Product(w.Cycles[0]))
	require.Equal(t, "R0' R1'", w.Product(instance.Cycle{Tools: []int{0, 2, 1}, Edges: []int{2, 1, 0}}))

	v := restriction.Vector{1, 2, 3, 4, 5}
	want := restriction.New(w.Instance).Carry(w.Cycles[0], w.Bridge(nil), v)
	for _, m := range w.Matrices() {
		var product restriction.Vector
		for i, row := range m.Rows {
			for j, x := range row {
				product[i] += x * v[j]
			}
		}
		v = product
	}
	require.InDeltaSlice(t, want[:], v[:], 1e-12)
}
