package jsontree

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSpliceKeepsEveryOtherByte(t *testing.T) {
	root, err := new(Tree).Parse([]byte(` { "n" : 1e400, "\u0066iles":[ {"path":"\/a"} ,{"path":"b"}], "s":"\ud800" }`))
	require.NoError(t, err)
	var edits []Edit
	for file := range root.Get("files").Children() {
		edits = append([]Edit{{Node: file.Get("path"), JSON: `"x"`}}, edits...)
	}
	assert.Equal(t, `{ "n" : 1e400, "\u0066iles":[ {"path":"x"} ,{"path":"x"}], "s":"\ud800" }`, string(Splice(root, edits)))
	assert.Equal(t, "files[1].path", edits[0].Node.Path())
	assert.Equal(t, "files[].path", edits[0].Node.Field())
	assert.Equal(t, "/a", edits[1].Node.Text())
}

func TestDeepValuesAreKeptWithoutNodes(t *testing.T) {
	var tree Tree
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	root, err := tree.Parse([]byte(deep))
	require.NoError(t, err)
	assert.Equal(t, deep, root.Raw())
	assert.Equal(t, maxDepth+1, tree.Len())
}

// Whatever parses is valid JSON, and stays so when any one node is replaced.
func FuzzSplice(f *testing.F) {
	for _, seed := range []string{`{}`, `{"a":[1,{"b":null}],"a":"\u00e9"}`, `[1,]`, `{"a"}`, `1 2`, ``, "\"\xff\"", `{"":{"":[[]]}}`} {
		f.Add([]byte(seed), uint8(2))
	}
	f.Fuzz(func(t *testing.T, data []byte, pick uint8) {
		lax := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
		var tree Tree
		root, err := tree.Parse(data)
		require.Equal(t, jsontext.Value(data).IsValid(lax...), err == nil)
		if err != nil {
			require.Zero(t, tree.Len())
			return
		}
		n := Node{&tree, int32(int(pick) % tree.Len())}
		require.Equal(t, root.Raw(), string(Splice(root, []Edit{{Node: n, JSON: n.Raw()}})))
		require.True(t, jsontext.Value(Splice(root, []Edit{{Node: n, JSON: `"x"`}})).IsValid(lax...))
	})
}
