package extract

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
)

// parseExample reads "name: description" at a pattern's site.
func parseExample(t *testing.T, p *pack.Pack, site pack.Site, example string) (*place, *parse) {
	name, text, _ := strings.Cut(example, ":")
	quoted, _ := jsontree.Quote(text)
	around, own := `""`, quoted
	if site == pack.InProse {
		around, own = own, around
	}
	var r *Reading
	definition := `{"name":"t","description":` + around + `,"inputSchema":{"properties":{"` + name + `":{"description":` + own + `}}}}`
	Survey(p, Listing{Tools: [][]byte{[]byte(definition)}}, nil, func(_ *Tool, fields []Field) { r = fields[0].Reading })
	require.NotNil(t, r.On, "%s is on no dimension", example)
	switch site {
	case pack.InName:
		return r.place, r.place.parse(r.place.name, r.On, site)
	case pack.InProse:
		return r.place, r.place.parse(r.place.context[0].Text, r.On, site)
	}
	return r.place, r.place.parse(r.place.description, r.On, pack.Opening)
}

func TestEachPatternReadsItsExamplesAndNoCounterExample(t *testing.T) {
	p, err := pack.Load(os.DirFS("../../../manifests"))
	require.NoError(t, err)
	require.NotEmpty(t, p.Patterns)
	for _, pattern := range p.Patterns {
		for _, example := range pattern.Examples {
			at, ps := parseExample(t, p, pattern.In, example)
			assert.True(t, reads(pattern, at, ps), "%s does not read %q", pattern.Name, example)
			assert.Empty(t, ps.unread, "%q is not understood whole", example)
		}
		for _, example := range pattern.CounterExamples {
			at, _ := parseExample(t, p, pattern.In, example)
			assert.Less(t, at.read(nil).Grade, claim.Declared, "a counter-example of %s: %q", pattern.Name, example)
		}
	}
}

// reads reports whether a pattern, with no other to outdo it, reads some clause.
func reads(pattern *pack.Pattern, at *place, ps *parse) bool {
	alone := *at.pack
	alone.Patterns = []*pack.Pattern{pattern}
	for token := range ps.Tokens {
		from, to := ps.Sentence(token)
		if found, _ := alone.Longest(at.mark(ps, from, to), token-from, pattern.In); found != nil && !ps.SameClause(token-1, token) {
			return true
		}
	}
	return false
}
