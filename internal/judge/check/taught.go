package check

import (
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/parse/jsontree"
)

// taught adds to an argument's reading what read-backs have shown. The lessons are asked for once,
// and only by a call that could have one.
func (p *Pass) taught(n jsontree.Node, want *extract.Reading) *extract.Reading {
	if want == nil || !want.Teachable(n) || !p.Tool.Learning().Writes {
		return want
	}
	if !p.askedForLessons {
		p.lessons, p.askedForLessons = p.Scene.Lessons(p.Tool), true
	}
	return want.Taught(n, p.lessons)
}

// hidden returns hiddenFactor for a field whose convention or zone read-backs have proven, and else 1.
func hidden(a *argument) float64 {
	for _, b := range []claim.Belief{a.want.Belief, {Grade: a.want.Zone.Grade, Evidence: a.want.Zone.Evidence}} {
		if b.Grade == claim.Proven && b.RestsOn(extract.ReadBack) {
			return hiddenFactor
		}
	}
	return 1
}

// justCopied reports whether a time for such a field is from the very last result, which ties it as an id would.
func (p *Pass) justCopied(a *argument, o *Origin) bool {
	return hidden(a) > 1 && o.Call == p.Memory.Calls() && peers(o.Node) == 1
}
