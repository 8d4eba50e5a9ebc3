package check

import (
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/parse/jsontree"
)

// NearMiss is the name of the check.
const NearMiss = "near-miss"

// Limits on the search for the id that a failed call meant.
const (
	shortestID = 8
	maxSlips   = 2 // characters
	maxMisses  = 8 // ids of one call
)

// checkNearMiss finds an id in a failed call that no result gave, and that is very like one that did.
// It may be another thing's, so it is only ever shown.
func checkNearMiss(p *Pass, a *argument) *Proposal {
	if p.Rejection == nil || p.misses == maxMisses || !looksLikeID(a) || len(p.Memory.Find(a.text)) > 0 {
		return nil
	}
	p.misses++
	var near []string
	for _, r := range p.Memory.Recent(maxSearched) {
		for n := range r.Values.All() {
			if n.Scalar() && len(n.Raw()) <= len(a.text)+len(sampleUUID) && isNear(a.text, n.Text()) && !slices.Contains(near, n.Text()) {
				if near = append(near, n.Text()); len(near) > 1 {
					return nil
				}
			}
		}
	}
	if near == nil {
		return nil
	}
	pr := slip(a.node, identifiers, "an id that no result gave", "the id itself", "is a slip for "+near[0]+", which an earlier result gave")
	pr.Fix, _ = jsontree.Quote(near[0])
	pr.Noise, pr.Sureness, pr.Held.Grade = Loud, Likely, claim.Hinted
	return pr
}

func looksLikeID(a *argument) bool {
	named := namesID(a.node.Name()) || hasWord(a.node.Name(), "sha") || isUUID.MatchString(a.text)
	return named && len(a.text) >= shortestID && hasDigit(a.text) && !strings.Contains(a.text, " ")
}

// isNear reports whether an id is another with its end cut off, or with a few characters changed, added or lost.
func isNear(sent, known string) bool {
	if strings.Contains(known, " ") || unstyled(sent) == unstyled(known) {
		return false
	}
	if len(sent) == len(known) {
		slips := 0
		for i := range len(sent) {
			if sent[i] != known[i] {
				slips++
			}
		}
		return slips <= maxSlips
	}
	for sent != "" && known != "" && sent[0] == known[0] {
		sent, known = sent[1:], known[1:]
	}
	if sent == "" {
		return true
	}
	for sent != "" && known != "" && sent[len(sent)-1] == known[len(known)-1] {
		sent, known = sent[:len(sent)-1], known[:len(known)-1]
	}
	return max(len(sent), len(known)) <= maxSlips
}
