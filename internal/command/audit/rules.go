package audit

import (
	"fmt"
	"slices"
	"strings"

	"bulla/internal/seam"
	"bulla/manifests"
	"bulla/session"
)

// suggest returns rules for the fields that are undisclosed on a seam, as few as are safe.
func suggest(seams []*seam.Seam, all []*manifests.Manifest) (rules []manifests.Rule) {
	n := namesakes{}
	for p := range seam.Places(all) {
		n[[2]string{p.Server, labelOf(p)}]++
		n[[2]string{p.Server, anyDepth(p)}]++
	}
	for _, on := range seams {
		for _, side := range on.Sides {
			if side.Convention == "" && on.HasChoices() {
				for _, alike := range seam.Groups(side.Places, anyDepth) {
					rules = append(rules, n.rules(alike)...)
				}
			}
		}
	}
	return rules
}

// anyDepth is a label for all the arguments, or all the results, whose paths end in one name.
func anyDepth(p session.Place) string {
	return fmt.Sprint(p.Field.Result, " *.", strings.ReplaceAll(nameOf(p), "[]", ""))
}

// namesakes counts all fields, classified or not, by server and label.
type namesakes map[[2]string]int

// rules covers some fields of one server and one name. A rule leaves out the tool, or the start of
// the path too, only if it then matches no other field.
func (n namesakes) rules(named []session.Place) (rules []manifests.Rule) {
	first := named[0]
	if n.onlyThese(named, anyDepth) && slices.ContainsFunc(named, func(p session.Place) bool { return labelOf(p) != labelOf(first) }) {
		anywhere := *first.Field
		anywhere.Path = nameOf(first) + "|*." + nameOf(first)
		return []manifests.Rule{manifests.Suggest(first.Server, "", &anywhere)}
	}
	for _, alike := range seam.Groups(named, labelOf) {
		if len(alike) > 1 && n.onlyThese(alike, labelOf) {
			rules = append(rules, manifests.Suggest(first.Server, "", alike[0].Field))
			continue
		}
		for _, p := range alike {
			rules = append(rules, manifests.Suggest(p.Server, p.Tool, p.Field))
		}
	}
	return rules
}

func (n namesakes) onlyThese(alike []session.Place, label func(session.Place) string) bool {
	return len(alike) == n[[2]string{alike[0].Server, label(alike[0])}]
}
