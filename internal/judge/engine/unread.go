package engine

import (
	"bytes"
	"slices"
	"strings"

	"bulla/internal/judge/gate"
)

// untold returns the undeclared keys of which the agent has not yet heard, each once.
func (e *Engine) untold(call Call, unread []gate.Finding) []gate.Finding {
	seen := map[key]bool{}
	return slices.DeleteFunc(slices.Clone(unread), func(f gate.Finding) bool {
		seam := seamKey(call, f)
		known := seen[seam] || e.notes.has(seam)
		seen[seam] = true
		return known
	})
}

// Awaits reports whether the engine must see the answer to a call, even if it is no error.
func (r *Receipt) Awaits() bool { return r != nil && len(r.unread) > 0 }

// Unread reviews a call that worked. If its server may have ignored a key, it returns all that the
// agent is to be told: those keys, and what it would have been told anyway.
func (e *Engine) Unread(call Call, r *Receipt, result []byte) (unread, earlier []gate.Finding) {
	if !r.Awaits() {
		return nil, nil
	}
	for _, f := range r.unread {
		if e.notes.add(seamKey(call, f)) && !echoes(result, f) {
			f.Kind = gate.Unread
			unread = append(unread, f)
		}
	}
	return unread, r.said
}

// echoes reports whether a result has the key of a list or an object. Servers that pass a structure on
// to an API often take more of it than their schemas declare, and show that by returning it.
func echoes(result []byte, f gate.Finding) bool {
	name := f.Field[strings.LastIndexByte(f.Field, '.')+1:]
	structure := f.Value.Kind() == '{' || f.Value.Kind() == '['
	return structure && (bytes.Contains(result, []byte(`"`+name+`":`)) || bytes.Contains(result, []byte(`"`+name+`\":`)))
}
