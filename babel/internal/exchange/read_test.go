package exchange

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/instance"
)

var (
	edges = []instance.Edge{{Fields: []instance.Field{instance.Amount}}, {Fields: []instance.Field{instance.Date}}}
	two   = []*instance.Instance{{ID: "a", Edges: edges}, {ID: "b", Edges: edges}}
)

func TestReadTakesFilesAsPeopleSaveThem(t *testing.T) {
	const clean = `{"id":"b","severity":2,"repairs":[]}` + "\n" + `{"id":"a","severity":0,"repairs":[{"edge":1,"field":"date"}],"why":"ignored"}`
	want := []instance.Prediction{
		{ID: "a", Severity: new(0.0), Repairs: []instance.Repair{{Edge: 1, Field: instance.Date}}},
		{ID: "b", Severity: new(2.0), Repairs: []instance.Repair{}},
	}
	written, err := Predictions(want)
	require.NoError(t, err)
	for name, file := range map[string]string{
		"clean":        clean,
		"as written":   string(written),
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n") + "\r\n",
		"comments":     "// mine\n" + strings.ReplaceAll(clean, ",", ",\n  // why\n"),
		"indented":     strings.ReplaceAll(clean, ",", ",\n  "),
		"UTF-16":       "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
	} {
		got, err := Read(strings.NewReader(file), two)
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
	}
}

func TestReadNamesWhatIsWrong(t *testing.T) {
	for second, want := range map[string]string{
		``:                            "no prediction for b",
		`{"id":"b","severity":`:       "line 2: ",
		`{"id":"b","severity":"bad"}`: "/severity",
		`{"id":"c","severity":1}`:     `line 2: no instance has the id "c"`,
		`{"id":"a","severity":1}`:     "a second prediction for a",
		`{"id":"b","score":1}`:        "it has none of",
		`{"id":"b","edges":[0]}`:      "a and b enter different tracks",
		`{"id":"b","edges":[2]}`:      "b has no edge 2",
		`{"id":"b","edges":[1,1]}`:    "edge 1 is ranked twice",
		`[{"id":"b"}]`:                "line 2: each entry must be a JSON object",
		`{"id":"b","plans":{}}`:       `"plans" needs "repairs"`,

		`{"id":"b","severity":1,"version":2}`:                                "version 2 is newer",
		`{"id":"b","repairs":[{"edge":0,"field":"date"}]}`:                   `no edge 0 with the field "date"`,
		`{"id":"b","repairs":[],"plans":{"2":[{"edge":-1,"field":"date"}]}}`: "no edge -1",
	} {
		_, err := Read(strings.NewReader(`{"id":"a","severity":1}`+"\n"+second), two)
		require.ErrorContains(t, err, want, second)
	}
}
