package engine

import (
	"crypto/sha256"
	"fmt"

	"bulla/internal/judge/gate"
	"bulla/internal/judge/question"
)

// Question returns what to ask the user before a call goes on, if anything. It is about a value that
// would cross an undisclosed seam into a tool that writes, and it is returned once for each seam.
func (e *Engine) Question(call Call, j gate.Judgement) (question.Question, bool) {
	if e.opts.Mode == Observe || !gate.Has(j.Findings, gate.Undisclosed) || gate.Has(j.Findings, gate.Unfixable, gate.Probable) {
		return question.Question{}, false
	}
	tool := e.opts.Tool(call.Server, call.Tool)
	if tool == nil || !tool.Learning().Writes {
		return question.Question{}, false
	}
	for _, f := range j.Findings {
		if f.Kind != gate.Undisclosed {
			continue
		}
		if q, ok := question.About(tool.Server.Pack, call.Server, call.Tool, f); ok && e.asked.add(sha256.Sum256(fmt.Append(nil, f.Rules))) {
			return q, true
		}
	}
	return question.Question{}, false
}
