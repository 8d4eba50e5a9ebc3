package exchange

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/generate"
	"bulla/babel/internal/instance"
)

const own = `{"id": "shop", "tools": [
  {"name": "cart"},
  {"name": "pay", "conventions": {"amount_unit": "cents"}, "reads": {"rate_scale": "percent"}},
  {"name": "books", "fields": ["amount", "date"]}],
 "edges": [{"from": 0, "to": 1, "bridged": ["amount"]}, {"from": 2, "to": 1}, {"from": 2, "to": 0}]}`

func TestWhatAnInstanceLeavesOutIsDerived(t *testing.T) {
	all, err := ReadInstances(strings.NewReader(own))
	require.NoError(t, err)
	in := all[0]
	require.Equal(t, []instance.Cycle{{Tools: []int{2, 1, 0}, Edges: []int{1, 0, 2}}}, in.Cycles)
	require.Equal(t, []string{"cents", "percent", "decimal"}, []string{in.Tools[1].Reads.Amount, in.Tools[1].Reads.Rate, in.Tools[1].Conventions.Rate})
	require.Equal(t, [][]instance.Field{{instance.Rate}, {instance.Amount}, {}}, [][]instance.Field{in.Mismatched(0), in.Mismatched(1), in.Mismatched(2)})
}

func TestExportedInstancesAreReadBackWhole(t *testing.T) {
	for version, draw := range map[string]func(uint64, string, int) ([]*instance.Instance, error){`"version":1`: generate.Split, `"version":2`: generate.Uncancelled} {
		want, err := draw(1, "dev", 3)
		require.NoError(t, err)
		data, err := Instances(want)
		require.NoError(t, err)
		require.Contains(t, string(data), version)
		got, err := ReadInstances(bytes.NewReader(data))
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

// Answers are stored against ids, so an id must go on meaning the same instance.
func TestInstancesAreThoseOfTheFirstRelease(t *testing.T) {
	want, err := os.ReadFile("testdata/instances-v1.jsonl")
	require.NoError(t, err)
	instances, err := generate.Split(1, "test", 1)
	require.NoError(t, err)
	got, err := Instances(instances[:2])
	require.NoError(t, err)
	require.Equal(t, string(want), string(got))
}

func TestReadInstancesNamesWhatIsWrong(t *testing.T) {
	for want, c := range map[string][2]string{
		`holds no instance`:                         {own, ""},
		`line 6: each instance needs an "id"`:       {own, own + "\n" + own},
		`version 3 is newer`:                        {`"id"`, `"version": 3, "id"`},
		`unknown object member name "bridge"`:       {`"bridged"`, `"bridge"`},
		`shop: tool 1: the convention "pence"`:      {`"cents"`, `"pence"`},
		`tool 2: each tool needs a "name"`:          {`"books"`, `"cart"`},
		`tool 2: the field "time" is none of`:       {`"date"]`, `"time"]`},
		`the field "amount" is named twice`:         {`"date"]`, `"amount"]`},
		`edge 1: "from" and "to" must be`:           {`"from": 2, "to": 1`, `"from": 3, "to": 1`},
		`edge 1: edge 0 joins the same tools`:       {`"from": 2, "to": 1`, `"from": 1, "to": 0`},
		`edge 1: the field "rate" is none of`:       {`"from": 2, "to": 1`, `"from": 2, "to": 1, "fields": ["rate"]`},
		`its edges form no cycle`:                   {`, {"from": 2, "to": 0}`, ``},
		`no edges lead from the tool "cart" to "x"`: {`"date"]}`, `"date"]}, {"name": "x"}`},
		`"cycles" are not those of its edges`:       {`"edges"`, `"cycles": [], "edges"`},
		`it has 53 tools`:                           {`{"name": "cart"},`, strings.Repeat(`{},`, 51)},
		`sigma is -1`:                               {`"edges"`, `"sigma": -1, "edges"`},
	} {
		_, err := ReadInstances(strings.NewReader(strings.Replace(own, c[0], c[1], 1)))
		require.ErrorContains(t, err, want)
	}
}
