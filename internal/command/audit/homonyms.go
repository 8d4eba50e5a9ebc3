package audit

import (
	"slices"
	"strings"

	"bulla/internal/seam"
	"bulla/manifests"
	"bulla/session"
)

// Homonym is the name of an argument whose types on two servers have no value in common.
type Homonym struct {
	Field string `json:"field"`
	Uses  []Use  `json:"uses"`
}

// Use is an argument of that name that clashes with one on another server.
type Use struct {
	Tool string `json:"tool"`
	Path string `json:"path"`
	Type string `json:"type"` // alternatives are joined by "|"

	place session.Place
}

func homonyms(all []*manifests.Manifest) []Homonym {
	var arguments []session.Place
	for p := range seam.Places(all) {
		// The items of a list have no name of their own.
		if !p.Field.Result && typeOf(p) != "" && !strings.HasSuffix(p.Field.Path, "[]") {
			arguments = append(arguments, p)
		}
	}
	var found []Homonym
	for name, alike := range seam.Groups(arguments, nameOf) {
		if uses := clashing(alike); len(uses) > 0 {
			found = append(found, Homonym{name, uses})
		}
	}
	return found
}

// clashing compares types, of which there are few, and not pairs of fields. The places are by server.
func clashing(alike []session.Place) (uses []Use) {
	servers := map[string][2]string{} // the first and the last that has each type
	for _, p := range alike {
		span, seen := servers[typeOf(p)]
		if !seen {
			span[0] = p.Server
		}
		servers[typeOf(p)] = [2]string{span[0], p.Server}
	}
	for _, p := range alike {
		for other, span := range servers {
			if span != [2]string{p.Server, p.Server} && !overlap(typeOf(p), other) {
				uses = append(uses, Use{named(p).Tool, p.Field.Path, typeOf(p), p})
				break
			}
		}
	}
	return uses
}

// typeOf leaves out null, which says that a field is optional and not what it holds.
func typeOf(p session.Place) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(p.Field.Types), func(t string) bool { return t == "null" }), "|")
}

func overlap(a, b string) bool {
	numeric := func(t string) bool { return t == "integer" || t == "number" }
	for x := range strings.SplitSeq(a, "|") {
		for y := range strings.SplitSeq(b, "|") {
			if x == y || numeric(x) && numeric(y) {
				return true
			}
		}
	}
	return false
}
