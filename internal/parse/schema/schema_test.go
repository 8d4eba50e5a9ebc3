package schema

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/parse/jsontree"
)

func parse(t *testing.T, text string) jsontree.Node {
	n, err := new(jsontree.Tree).Parse([]byte(text))
	require.NoError(t, err)
	return n
}

func TestAllows(t *testing.T) {
	for _, c := range []struct{ schema, allowed, rejected string }{
		{`{"type":"integer","minimum":1}`, `[1, 3.0, 1e3]`, `[0, 1.5, "1", true]`},
		{`{"type":"number","multipleOf":0.01}`, `[19.99]`, `[19.999]`},
		{`{"anyOf":[{"type":"string","format":"date"},{"type":"null"}]}`, `["2026-02-28", null]`, `["2026-02-30", 1]`},
		{`{"anyOf":[{"type":"string","format":"date"},{"type":"string"}]}`, `["soon"]`, `[1]`},
		{`{"oneOf":[{"const":"a"},{"enum":["b"]},{"type":"integer","maximum":5}]}`, `["a", "b", 5]`, `["c", 6]`},
		{`{"enum":[2048,0.50]}`, `[2048, 2048.0, 0.5]`, `[16384, "2048"]`},
		{`{"anyOf":[{"const":1},{"const":7},{"type":"null"}]}`, `[1, 7, null]`, `[2]`},
		{`{"anyOf":[{"const":-1},{"type":"integer"}]}`, `[-1, 2]`, `["2"]`},
		{`{"anyOf":[{"enum":["a"]},{"type":"string"}]}`, `["c"]`, `[1]`},
		{`{"allOf":[{"$ref":"#/$defs/a~1b"},{"pattern":"^x"}],"$defs":{"a/b":{"type":"string","maxLength":2}}}`, `["xé"]`, `["y", "xyz"]`},
		{`{"type":"string","pattern":"^(?!lookahead)"}`, `["lookahead"]`, `[1]`},
		{`{"$ref":"file:///etc/passwd"}`, `[1, "a", {}]`, `[]`},
		{`{"$ref":"#"}`, `[1, "a"]`, `[]`},
	} {
		shape := Read(parse(t, c.schema))
		for list, want := range map[string]bool{c.allowed: true, c.rejected: false} {
			for n := range parse(t, list).Children() {
				assert.Equal(t, want, shape.Allows(n.Kind(), n.Text()), "%s: %s", c.schema, n.Raw())
			}
		}
	}
}

func TestBranchesThatDisagreeAllowBoth(t *testing.T) {
	shape := Read(parse(t, `{"anyOf":[{"type":"object","properties":{"v":{"type":"string"}}},{"type":"object","properties":{"v":{"type":"integer"}}}]}`))
	assert.Equal(t, []string{"integer", "string"}, shape.Properties["v"].Types.Names())
}

func TestReferencesThatMultiplyAreCutShort(t *testing.T) {
	defs := make([]string, 40)
	for i := range defs {
		defs[i] = fmt.Sprintf(`"d%d":{"properties":{"a":{"$ref":"#/$defs/d%d"},"b":{"$ref":"#/$defs/d%[2]d"}}}`, i, i+1)
	}
	var count func(*Shape) int
	count = func(s *Shape) int {
		n := 1
		for _, p := range s.Properties {
			n += count(p)
		}
		return n
	}
	assert.Less(t, count(Read(parse(t, `{"$ref":"#/$defs/d0","$defs":{`+strings.Join(defs, ",")+`}}`))), 1000)
}

func TestASharedDefinitionIsReadWithinABudget(t *testing.T) {
	const uses = 2000
	var words, properties []string
	for i := range uses {
		words, properties = append(words, fmt.Sprintf(`"w%d"`, i)), append(properties, fmt.Sprintf(`"p%d":{"$ref":"#/$defs/word"}`, i))
	}
	shape := Read(parse(t, `{"properties":{`+strings.Join(properties, ",")+`},"$defs":{"word":{"enum":[`+strings.Join(words, ",")+`]}}}`))
	kept := 0
	for _, p := range shape.Properties {
		kept += len(p.Enum)
		assert.True(t, p.Allows(jsontree.String, "w7"))
	}
	assert.Len(t, shape.Properties["p0"].Enum, uses)
	assert.Less(t, kept, 50*uses)
}
