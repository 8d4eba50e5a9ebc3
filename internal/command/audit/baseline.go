package audit

import (
	"cmp"
	"fmt"
	"slices"

	"bulla/internal/command/diagnose"
	"bulla/internal/command/sheet"
	"bulla/internal/output/terminal"
	"bulla/internal/seam"
	"bulla/manifests"
	"bulla/session"
)

// News is what an audit finds that one of its baseline would not.
type News struct {
	Baseline    string   `json:"baseline"`
	Disagreeing []Spot   `json:"disagreeing_fields"`
	Unstated    []Spot   `json:"unstated_fields"`
	Changed     []Change `json:"changed_fields"`
}

// Change is a field that stated one convention, and now states another or none.
type Change struct {
	Spot
	Was string `json:"was"`
}

// Compare sets New. Both sets of servers are read with the same pack and rules, so only what the
// servers themselves say can differ.
func (r *Report) Compare(servers, baseline *Servers, pack *manifests.Pack, rules []manifests.Rule) {
	now, then := servers.classify(pack, rules), baseline.classify(pack, rules)
	old := seam.Find(pack, then)
	r.New = &News{
		Baseline:    baseline.Source,
		Disagreeing: spots(without(disagreeing(r.Seams), disagreeing(old))),
		Unstated:    spots(without(seam.Unstated(r.Seams), seam.Unstated(old))),
		Changed:     changes(now, then),
	}
	// A rule hides what its field's server says, and is likely wrong once the server says something else.
	ignoring := slices.DeleteFunc(slices.Clone(rules), func(rule manifests.Rule) bool { return !rule.Ignore })
	if len(ignoring) == len(rules) {
		return
	}
	for _, c := range changes(servers.classify(pack, ignoring), baseline.classify(pack, ignoring)) {
		if c.Convention != "" && !slices.ContainsFunc(r.New.Changed, func(known Change) bool { return known.Field == c.Field }) {
			r.New.Changed = append(r.New.Changed, c)
		}
	}
}

// classify returns the manifests by name.
func (s *Servers) classify(pack *manifests.Pack, rules []manifests.Rule) []*manifests.Manifest {
	var all []*manifests.Manifest
	for _, server := range s.Found {
		all = append(all, pack.Classify(server.Listing, rules))
	}
	slices.SortFunc(all, func(a, b *manifests.Manifest) int { return cmp.Compare(a.Server, b.Server) })
	return all
}

func disagreeing(seams []*seam.Seam) (places []session.Place) {
	for _, d := range seam.Disagreements(seams) {
		for _, side := range d.Sides {
			places = append(places, side.Places...)
		}
	}
	return places
}

func byName(places []session.Place) map[diagnose.Field]session.Place {
	index := map[diagnose.Field]session.Place{}
	for _, p := range places {
		index[named(p)] = p
	}
	return index
}

func without(places, known []session.Place) []session.Place {
	index := byName(known)
	return slices.DeleteFunc(places, func(p session.Place) bool {
		old, ok := index[named(p)]
		return ok && old.Field.Dimension == p.Field.Dimension
	})
}

// changes leaves out the fields that have only begun to state a convention, which is no harm.
func changes(now, then []*manifests.Manifest) (all []Change) {
	before := byName(seam.Classified(then))
	for p := range seam.Places(now) {
		old, ok := before[named(p)]
		if ok && old.Field.Convention != "" && seam.ConventionOf(old) != seam.ConventionOf(p) {
			all = append(all, Change{Spot{named(p), cmp.Or(p.Field.Dimension, old.Field.Dimension), p.Field.Convention, p}, old.Field.Convention})
		}
	}
	return all
}

func (n *News) err() error {
	if n == nil || len(n.Disagreeing)+len(n.Unstated)+len(n.Changed) == 0 {
		return nil
	}
	return fmt.Errorf("new since %s: %s, %s, %s", n.Baseline, terminal.Count(len(n.Disagreeing), "disagreeing field"),
		terminal.Count(len(n.Unstated), "unstated field"), terminal.Count(len(n.Changed), "changed convention"))
}

func (r *Report) news() sheet.Section {
	s := sheet.Section{Kind: sheet.New, Title: "New since the baseline"}
	if r.New == nil {
		return s
	}
	s.None, s.Meaning = "Nothing.", "State an unstated field with a rule. To accept the rest, save the baseline again with --save."
	add := func(spot Spot, what string) {
		title := fmt.Sprintf("%s %s (%s) %s", clip(spot.Tool), clip(spot.Field.Field), spot.Dimension, what)
		s.Findings = append(s.Findings, sheet.Finding{Title: title, Files: []string{r.files[spot.place.Server]}})
	}
	for _, c := range r.New.Changed {
		add(c.Spot, "changed from "+c.Was+" to "+cmp.Or(c.Convention, sheet.NotStated))
	}
	for _, spot := range r.New.Disagreeing {
		add(spot, "is "+spot.Convention+", which disagrees with another server")
	}
	for _, spot := range r.New.Unstated {
		add(spot, "states no convention")
	}
	return s
}
