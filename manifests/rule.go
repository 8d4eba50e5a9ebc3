package manifests

import (
	"slices"

	"bulla/internal/judge/pack"
)

// Rule is an operator's statement about some fields, as docs/rules.md describes it. It outranks
// all other evidence. Of two rules on one field, the later wins.
type Rule = pack.Rule

// Check returns an error if the rule makes no sense or names what the pack lacks.
func (p *Pack) Check(r Rule) error { return p.vocabulary.Check(r) }

// Suggest returns the rule that would state a field's convention, with the choices in its place.
func Suggest(server, tool string, f *Field) Rule {
	r := pack.Suggest(server, tool, f.Path, f.Result, f.on)
	r.Dimension = f.Dimension
	return r
}

// Unmatched returns the indexes of the rules that apply to nothing. A rule about the results
// of a tool whose output schema is missing, or only wraps a text, counts as applying.
func Unmatched(rules []Rule, manifests []*Manifest) []int {
	var unmatched []int
	for i, r := range rules {
		if !slices.ContainsFunc(manifests, func(m *Manifest) bool { return appliesTo(r, m) }) {
			unmatched = append(unmatched, i)
		}
	}
	return unmatched
}

func appliesTo(r Rule, m *Manifest) bool {
	return slices.ContainsFunc(m.Tools, func(t *Tool) bool {
		results := slices.DeleteFunc(slices.Clone(t.Fields), func(f *Field) bool { return !f.Result })
		undeclared := r.Result != "" && (len(results) == 0 || len(results) == 1 && slices.Equal(results[0].Types, []string{"string"}))
		return pack.CoversTool(r, m.Server, t.Name) && (r.Argument+r.Result == "" || undeclared ||
			slices.ContainsFunc(t.Fields, func(f *Field) bool { return pack.CoversField(r, f.Path, f.Result) }))
	})
}
