package jsonc

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func mustParse(t *testing.T, text string) *Object {
	t.Helper()
	o, err := ParseObject(text)
	require.NoError(t, err, text)
	return o
}

func TestEditsFollowTheStyleOfTheFile(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	root := mustParse(t, crlf("\ufeff{\n\t\"list\": {\n\t\t// first\n\t\t\"a\": 1, // one\n\t\t\"b\": 2\n\t},\n\t\"empty\": {}\n}"))
	list := root.Child("list")
	list.Set("c", []string{"<x>"})
	list.Move([]*Member{list.Get("a")}, root.Child("empty"))
	assert.Equal(t, crlf("\ufeff{\n\t\"list\": {\n\t\t// first\n\t\t// one\n\t\t\"b\": 2,\n\t\t\"c\": [\n\t\t\t\"<x>\"\n\t\t]\n\t},\n"+
		"\t\"empty\": {\n\t\t// first\n\t\t\"a\": 1 // one\n\t}\n}"), root.String())

	list.Splice(list.Get("c"), root.Child("empty"))
	assert.Equal(t, crlf("{\n\t\t\"b\": 2,\n\t\t// first\n\t\t\"a\": 1 // one\n\t}"), list.String())
}

// randomObject lays out members m0, m1... with every kind of space and comment between tokens.
func randomObject(r *rand.Rand) string {
	n := 0
	gap := func() string {
		var b strings.Builder
		for range r.IntN(3) {
			n++
			form := []string{" ", "\n  ", "\r\n", "// c# /* }\n", "/* c# // , */", "/* c#\n **/"}[r.IntN(6)]
			b.WriteString(strings.ReplaceAll(form, "#", fmt.Sprint(n, ";")))
		}
		return b.String()
	}
	text := gap() + "{"
	for i, count := 0, 1+r.IntN(4); i < count; i++ {
		text += fmt.Sprintf(`%s"m%d"%s:%s[%d,%s"//"]%s`, gap(), i, gap(), gap(), i, gap(), gap())
		if i < count-1 || r.IntN(3) == 0 {
			text += ","
		}
	}
	return text + gap() + "}" + gap()
}

func TestMovingMembersOutAndBackLosesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := randomObject(r)
		o, away := mustParse(t, text), mustParse(t, "{}")
		require.Equal(t, text, o.String())

		o.Add(r.IntN(len(o.Members)+1), "mark", true)
		o.Move(slices.DeleteFunc(slices.Clone(o.Members), func(m *Member) bool { return m.Name == "mark" || r.IntN(2) == 0 }), away)
		o = mustParse(t, o.String())
		o.Splice(o.Get("mark"), mustParse(t, away.String()))

		var want, got map[string][]any
		require.NoError(t, Decode([]byte(text), &want))
		require.NoError(t, Decode([]byte(o.String()), &got), "%q\n%q", text, o)
		require.Equal(t, want, got, "%q\n%q", text, o)
		for _, word := range strings.Fields(text) {
			if strings.HasSuffix(word, ";") {
				require.Equal(t, 1, strings.Count(o.String(), word), "%s in %q\n%q", word, text, o)
			}
		}
	}
}
