package seam

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"bulla/manifests"
	"bulla/session"
)

// Places yields every field, classified or not, in the order of the manifests.
func Places(all []*manifests.Manifest) iter.Seq[session.Place] {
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

// Classified returns those of Places that take part in the fee.
func Classified(all []*manifests.Manifest) []session.Place {
	return slices.DeleteFunc(slices.Collect(Places(all)), func(p session.Place) bool { return !p.Field.Classified() })
}

// Groups yields the places that share a key, in the order of the keys, and otherwise as they came.
func Groups(places []session.Place, key func(session.Place) string) iter.Seq2[string, []session.Place] {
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

// ServerOf is a key for Groups.
func ServerOf(p session.Place) string { return p.Server }

// DimensionOf is a key for Groups.
func DimensionOf(p session.Place) string { return p.Field.Dimension }

// ConventionOf sorts a field's alternatives, so that the same ones have one name.
func ConventionOf(p session.Place) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(p.Field.Convention, "|")), "|")
}
