package rulebook

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/rules"
	"bulla/internal/telemetry"
	"bulla/manifests"
	"bulla/session"
)

// crossing is a seam that calls have crossed while a convention on it was unknown.
type crossing struct {
	server, tool string
	telemetry.Finding
	calls int
	ends  []manifests.Rule // one for each field that is still unknown, with choices for its convention
}

// crossings returns the seams in a log that rules have not settled since, the most crossed first.
func (b *Book) crossings(entries []*telemetry.Entry) []*crossing {
	var all []*crossing
	byKey, byProject := map[string]*crossing{}, map[string][]manifests.Rule{}
	for _, e := range entries {
		if _, ok := byProject[e.Project]; !ok {
			byProject[e.Project] = b.rulesIn(e.Project)
		}
		counted := map[*crossing]bool{}
		for _, f := range e.Findings {
			ends := slices.DeleteFunc(slices.Clone(f.Rules), func(end manifests.Rule) bool {
				return slices.ContainsFunc(byProject[e.Project], func(r manifests.Rule) bool { return settles(r, end) })
			})
			ignored := slices.ContainsFunc(byProject[e.Project], func(r manifests.Rule) bool {
				return r.Ignore && (settles(r, manifests.Rule{Server: e.Server, Tool: e.Tool, Argument: f.Field}) ||
					settles(r, manifests.Rule{Server: f.Source.Server, Tool: f.Source.Tool, Result: f.Source.Field}))
			})
			if f.Kind != session.Undisclosed || len(ends) == 0 || ignored {
				continue
			}
			key := fmt.Sprint(e.Server, e.Tool, f.Field, f.Source, ends)
			if byKey[key] == nil {
				byKey[key] = &crossing{server: e.Server, tool: e.Tool, Finding: f, ends: ends}
				all = append(all, byKey[key])
			}
			counted[byKey[key]] = true
		}
		for c := range counted {
			c.calls++
		}
	}
	slices.SortStableFunc(all, func(a, b *crossing) int { return b.calls - a.calls })
	return all
}

// rulesIn returns the book's rules and proven lessons, with those of the project in which a call was made.
func (b *Book) rulesIn(project string) []manifests.Rule {
	all := b.proven()
	for _, e := range b.Rules {
		all = append(all, e.Rule)
	}
	if !filepath.IsAbs(project) {
		return all
	}
	for _, file := range (rules.Scope{Folder: project}).Files(new(config.Config)) {
		placed, _ := rules.Read(file.Path) // a broken file settles nothing
		all = append(all, rules.Bare(placed)...)
	}
	return all
}

// settles reports whether a rule answers the question that a suggested one puts.
func settles(rule, end manifests.Rule) bool {
	zone := end.Dimension == "timezone" && rule.Timezone != ""
	if !rule.Ignore && !zone && rule.Dimension != end.Dimension {
		return false
	}
	field := &manifests.Field{Path: end.Argument + end.Result, Result: end.Result != ""}
	if !field.Result && rule.Result != "" {
		if rule.Result = ""; rule.Argument == "" {
			return false
		}
	}
	tool := &manifests.Tool{Name: end.Tool, Fields: []*manifests.Field{field}}
	return manifests.Unmatched([]manifests.Rule{rule}, []*manifests.Manifest{{Server: end.Server, Tools: []*manifests.Tool{tool}}}) == nil
}

// namesakes reports whether two fields are on one side of one server, and have one name and dimension.
func namesakes(a, b manifests.Rule) bool {
	name := func(path string) string { return strings.TrimRight(path[strings.LastIndexByte(path, '.')+1:], "[]") }
	return a.Server == b.Server && a.Dimension == b.Dimension && name(a.Argument) == name(b.Argument) && name(a.Result) == name(b.Result)
}
