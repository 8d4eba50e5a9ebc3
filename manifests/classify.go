package manifests

import (
	"cmp"
	"slices"
	"strings"

	"bulla/internal/judge/extract"
)

// Classify reads a server's tools. A definition with no name is left out, and of two with
// one name the first stands.
func (p *Pack) Classify(l Listing, rules []Rule) *Manifest {
	listing := extract.Listing{Server: l.Server, Name: l.Name, Instructions: l.Instructions}
	for _, definition := range l.Tools {
		listing.Tools = append(listing.Tools, definition)
	}
	m := &Manifest{Server: l.Server}
	m.Profile = extract.Survey(p.vocabulary, listing, rules, func(t *extract.Tool, found []extract.Field) {
		m.Tools = append(m.Tools, &Tool{Name: t.Name, Fields: fields(found), reader: t})
	}).Profile
	return m
}

func fields(found []extract.Field) (all []*Field) {
	for _, f := range found {
		all = append(all, describe(&Field{Path: f.Path, Result: f.Result, Types: f.Types.Names()}, f.Reading))
	}
	side := map[bool]int{true: 1}
	slices.SortStableFunc(all, func(a, b *Field) int {
		return cmp.Or(side[a.Result]-side[b.Result], strings.Compare(a.Path, b.Path))
	})
	return slices.CompactFunc(all, func(a, b *Field) bool { return a.Label() == b.Label() })
}

var tiers = [...]Tier{extract.Unknown: Unknown, extract.Inferred: Inferred, extract.Declared: Declared}

func describe(f *Field, r *extract.Reading) *Field {
	f.Evidence = slices.Concat(r.Signals, r.Evidence, r.Zone.Evidence)
	if r.On != nil {
		f.on, f.Dimension, f.Tier, f.Convention = r.On, r.On.Name(), tiers[r.Tier], r.Name()
	}
	if r.On != nil && r.Relative() {
		f.Convention = ""
	}
	return f
}
