package results

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/parse/jsontree"
	"bulla/internal/testenv"
)

func text(s string) []byte {
	quoted, _ := jsontree.Quote(s)
	return []byte(`{"content":[{"type":"text","text":` + quoted + `}]}`)
}

func values(result []byte) []string {
	var found []string
	tree, _ := Read(result, 1000)
	for n := range tree.All() {
		if n.Scalar() {
			found = append(found, n.Path()+"="+n.Text())
		}
	}
	return found
}

func TestValuesAreFoundInEveryStyle(t *testing.T) {
	for style, want := range map[string][]string{
		`{"order": {"total": 12.50}}`:                                     {"order.total=12.50"},
		`{"name": "a.json", "body": "{\"ms\": 45}"}`:                      {"name=a.json", "ms=45"},
		`{"values": [["sku", "weight_g", "bin"], ["MUG", "350"]]}`:        {"[0].sku=MUG", "[0].weight_g=350"},
		`{"rows": [[7, 9]], "columns": [{"name": "id"}, {"name": "ms"}]}`: {"[0].id=7", "[0].ms=9"},
		"Found it:\n```json\n{\"total\": 7}\n```":                         {"total=7"},
		"{\"n\": 1}\n{\"n\": 2}":                                          {"n=1", "n=2"},
		"size: 7\r\nmodified: Fri Dec 25 2026\r\n":                        {"[0].size=7", "[0].modified=Fri Dec 25 2026"},
		"id: a\nms: 1\nid: b\nms: 2":                                      {"[0].ms=1", "[1].id=b", "[1].ms=2"},
		"## Deal\n- **Amount (€)**: 12\n- stage: won":                     {"[0].Amount (€)=12", "[0].stage=won"},
		"1. Rent, due: 04/03/2026 | cost: 90":                             {"[0].due=04/03/2026", "[0].cost=90"},
		"job=a took_ms=734":                                               {"[0].job=a", "[0].took_ms=734"},
		"/a/b.py\n- /a/c d.py":                                            {"[0]=/a/b.py", "[1]=/a/c d.py"},
		"src/cart.py:88:3: TODO":                                          {"[0].path=src/cart.py", "[0].line=88", "[0].column=3"},
		"| item | cost |\n|---|--:|\n| tea | 8.75 |":                      {"[0].item=tea", "[0].cost=8.75"},
		"sku,weight_g\nMUG,350":                                           {"[0].sku=MUG", "[0].weight_g=350"},
		"Wrote /tmp/out.csv and it took 1850 ms, all told":                {"[0]=/tmp/out.csv", "[0].took=1850 ms"},
	} {
		assert.Subset(t, values(text(style)), want, style)
	}
}

func TestErrorsTeachNothing(t *testing.T) {
	assert.Empty(t, values([]byte(`{"content":[{"type":"text","text":"amount: 5"}],"isError":true}`)))
}

func TestStructuredContentIsNotReadTwice(t *testing.T) {
	assert.Equal(t, []string{"a=1"}, values([]byte(`{"content":[{"type":"text","text":"{\"a\":1}"}],"structuredContent":{"a":1}}`)))
}

func TestRealResults(t *testing.T) {
	for file, want := range map[string]string{
		"filesystem.search_files":  "[0]=/data/repo/src/billing/invoice.py",
		"filesystem.get_file_info": "[0].size=7",
		"git.git_log":              "commits[0].timestamp=1798176207",
		"github.list_issues":       "[0].created_at=2026-01-02T03:04:05Z",
		"memory.read_graph":        "entities[0].observations[0]=/data/repo/README.md",
	} {
		data, err := os.ReadFile(testenv.Shared(t, "results", file+".json"))
		require.NoError(t, err)
		sample, err := new(jsontree.Tree).Parse(data)
		require.NoError(t, err)
		assert.Contains(t, values([]byte(sample.Get("result").Raw())), want)
	}
}

func TestQuantity(t *testing.T) {
	for written, want := range map[string]string{"68 °F": "68|°F", "$1,200.50": "1200.50|$", "EUR 12": "12|EUR", "768Mi": "768|Mi", "2026-03-04": "|", "v3.10": "|"} {
		number, unit, _ := Quantity(written)
		assert.Equal(t, want, number+"|"+unit, written)
	}
}

func TestSoleQuantity(t *testing.T) {
	for written, want := range map[string]string{"Try again in 37 seconds.": "37|seconds", "It costs $4.50": "4.50|$", "Found 3 files in 2 s": "|", "Took 37": "|"} {
		number, unit, _ := SoleQuantity(written)
		assert.Equal(t, want, number+"|"+unit, written)
	}
}

func TestWallClock(t *testing.T) {
	for written, want := range map[string]string{
		"2026-03-04T09:30:00+05:30": "2026-03-04T09:30:00|+05:30", "2026-03-04T09:30:00.000Z": "2026-03-04T09:30:00|Z",
		"2026-03-04T09:30:00": "|", "2026-03-04T09:30:00.5Z": "|",
	} {
		local, offset, _ := WallClock(written)
		assert.Equal(t, want, local+"|"+offset, written)
	}
}

// Any text gives a well-formed tree of bounded size.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a: 1\n\n|a|b|\n|1|", "{\"a\":", "x\n{\"a\":1}\ny: 2", ", a=1 (b: 2)", "- \n#\n\t", strings.Repeat("k: 1\n", 500)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		Read([]byte(s), 100)
		tree, _ := Read(text(s), 100)
		for n := range tree.All() {
			for child := range n.Children() {
				require.Equal(t, n, child.Parent())
			}
		}
		require.LessOrEqual(t, tree.Len(), 100+8*len(s))
	})
}
