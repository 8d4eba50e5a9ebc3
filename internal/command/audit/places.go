package audit

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"bulla/internal/command/diagnose"
	"bulla/manifests"
	"bulla/session"
)

// places yields every field, classified or not, in the order of the manifests.
func places(all []*manifests.Manifest) iter.Seq[session.Place] {
	return func(yield func(session.Place) bool) {
		for _, m := range all {
			for _, tool := range m.Tools {
				for _, f := range tool.Fields {
					if !yield(session.Place{Server: m.Server, Tool: tool.Name, Field: f}) {
						return
					}
				}
			}
		}
	}
}

// groups yields the places that share a key, in the order of the keys, and otherwise as they came.
func groups(places []session.Place, key func(session.Place) string) iter.Seq2[string, []session.Place] {
	return func(yield func(string, []session.Place) bool) {
		byKey := map[string][]session.Place{}
		for _, p := range places {
			k := key(p)
			byKey[k] = append(byKey[k], p)
		}
		for _, k := range slices.Sorted(maps.Keys(byKey)) {
			if !yield(k, byKey[k]) {
				return
			}
		}
	}
}

func serverOf(p session.Place) string { return p.Server }
func labelOf(p session.Place) string  { return p.Field.Label() }

// conventionOf sorts a field's alternatives, so that the same ones have one name.
func conventionOf(p session.Place) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(p.Field.Convention, "|")), "|")
}

// nameOf returns the last part of a field's path.
func nameOf(p session.Place) string { return p.Field.Path[strings.LastIndexByte(p.Field.Path, '.')+1:] }

func named(p session.Place) diagnose.Field {
	return diagnose.Field{Tool: p.Server + "__" + p.Tool, Field: p.Field.Label()}
}
