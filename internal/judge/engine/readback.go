package engine

import (
	"slices"

	"bulla/internal/judge/check"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/gate"
	"bulla/internal/judge/lesson"
	"bulla/internal/judge/readback"
	"bulla/internal/parse/jsontree"
)

// Learned is what a result has shown of one field.
type Learned struct {
	lesson.Lesson
	News   bool // it is new, or newly proven
	Lapsed bool // the result contradicts it, and it has been forgotten
	Wrong  []StoredWrong
}

// StoredWrong is a value that its server took for something else than was meant.
type StoredWrong struct {
	readback.Stored
	Meant string // the JSON that should have been sent, if that is known
}

// Awaits reports whether the result of a call may teach something, and so is to be given to ReadBack.
func (e *Engine) Awaits(call Call) bool {
	tool := e.opts.Tool(call.Server, call.Tool)
	return tool != nil && e.ledger.Awaits(tool, call.Arguments)
}

// ReadBack learns from a CallToolResult that is no error, before Record is given it.
func (e *Engine) ReadBack(call Call, result []byte) (all []Learned) {
	tool := e.opts.Tool(call.Server, call.Tool)
	if tool == nil {
		return nil
	}
	e.dropOutdated(tool)
	for _, r := range e.ledger.Observe(tool, call.Arguments, result, e.memory.Calls()) {
		all = append(all, Learned{r.Lesson, r.News, r.Lapsed, e.storedWrong(r)})
	}
	return all
}

// dropOutdated forgets the lessons on earlier definitions of a tool, which no verdict heeds.
func (e *Engine) dropOutdated(tool *extract.Tool) {
	for _, l := range e.opts.Lessons.Known(tool.Server.Name, tool.Name) {
		if l.Definition != tool.Learning().Digest {
			e.opts.Lessons.Forget(l.Key)
		}
	}
}

// storedWrong judges the field's writes again, each by what the agent had seen when it made it, and by the lesson.
func (e *Engine) storedWrong(r readback.Report) (wrong []StoredWrong) {
	var j gate.Judgement
	for i, s := range r.Stored {
		if r.Lapsed {
			wrong = append(wrong, StoredWrong{Stored: s})
			continue
		}
		if i == 0 || s.Arguments != r.Stored[i-1].Arguments {
			j = e.inHindsight(r.Lesson, s)
		}
		w := StoredWrong{Stored: s}
		if at := slices.IndexFunc(j.Findings, func(f gate.Finding) bool { return f.Field == s.Path && misread(f) }); at >= 0 {
			f := j.Findings[at]
			w.Doubt, w.Meant = f.Reason, string(f.Mended)+string(f.Otherwise)
		}
		if w.Doubt != "" {
			wrong = append(wrong, w)
		}
	}
	return wrong
}

// misread leaves out a breach of the schema, since the server took the call.
func misread(f gate.Finding) bool {
	ofConvention := slices.ContainsFunc(check.Conventions, func(c *check.Check) bool { return c.Name == f.Check })
	return ofConvention && f.Kind != gate.Undisclosed
}

func (e *Engine) inHindsight(l lesson.Lesson, s readback.Stored) gate.Judgement {
	tool := e.opts.Tool(l.Server, l.Tool)
	root, err := parse(new(jsontree.Tree), []byte(s.Arguments))
	if tool == nil || err != nil {
		return gate.Judgement{}
	}
	w := e.opts.World
	w.Disk, l.Proven = new(noDisk), true
	pass := check.Pass{Tool: tool, Root: root, Memory: e.memory.Until(s.Before), World: w, Scene: hindsight{(*scene)(e), l}}
	return gate.Gate{}.Judge(root, pass.Run())
}

// hindsight is the scene with one lesson alone.
type hindsight struct {
	*scene
	lesson lesson.Lesson
}

func (h hindsight) Lessons(*extract.Tool) []lesson.Lesson { return []lesson.Lesson{h.lesson} }

func (s *scene) Lessons(t *extract.Tool) []lesson.Lesson {
	return s.opts.Lessons.Of(t.Server.Name, t.Name)
}
