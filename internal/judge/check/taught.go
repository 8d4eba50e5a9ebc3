package check

import (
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
