package jsontree

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSpliceRenamesAndDropsMembers(t *testing.T) {
	const text = `{"a": 1, "b\"\\" : [","] , "c":{"d":null} }`
	root, err := new(Tree).Parse([]byte(text))
	require.NoError(t, err)
	a, b, c := root.Get("a"), root.Get(`b"\`), root.Get("c")
	drop := func(n Node) Edit { return Edit{Node: n, Drop: true} }
	for want, edits := range map[string][]Edit{
		`{"b\"\\" : [","] , "c":{"d":null} }`: {drop(a)},
		`{"a": 1, "c":{"d":null} }`:           {drop(b)},
		`{"a": 1 }`:                           {drop(c), drop(b)},
		`{ }`:                                 {drop(a), drop(b), drop(c)},
		`{"x" : [","] , "y":{} }`:             {drop(a), {Node: b, Key: "x"}, {Node: c, Key: "y"}, drop(c.Get("d"))},
		`{"\n": 1, "b\"\\" : [","] , "c":{"d":2} }`: {{Node: a, Key: "\n"}, {Node: c.Get("d"), JSON: "2"}},
	} {
		assert.Equal(t, want, string(Splice(root, edits)))
	}
}
