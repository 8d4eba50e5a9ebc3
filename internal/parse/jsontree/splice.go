package jsontree

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

const space = " \t\r\n"

// Edit changes one parsed node, in one of three ways.
type Edit struct {
	Node Node
	JSON string // takes the place of its value
	Key  string // takes the place of its key in its object
	Drop bool   // takes it out of its object
}

// Splice returns the JSON of root with the edits made and every other byte kept.
// The edited nodes lie under root, and none under a value that is replaced or dropped.
func Splice(root Node, edits []Edit) []byte {
	edits = slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return cmp.Compare(a.Node.at, b.Node.at) })
	text := root.Raw()
	out := make([]byte, 0, len(text))
	done := 0
	for _, e := range edits {
		start := int(e.Node.get().offset - root.get().offset)
		end, with := start+len(e.Node.Raw()), e.JSON
		switch {
		case e.Drop:
			start, _ = lastKey(text[:start])
		case e.Key != "":
			start, end = lastKey(text[:start])
			with, _ = Quote(e.Key)
		}
		out, done = append(append(out, text[done:start]...), with...), end
		if !e.Drop {
			continue
		}
		// A member takes the comma after it along, and the last one the comma before it.
		if rest, more := strings.CutPrefix(strings.TrimLeft(text[end:], space), ","); more {
			done = len(text) - len(strings.TrimLeft(rest, space))
		} else {
			out = bytes.TrimSuffix(bytes.TrimRight(out, space), []byte(","))
		}
	}
	return append(out, text[done:]...)
}

// lastKey finds the key, with its quotes, in text that ends before that key's value.
func lastKey(text string) (start, end int) {
	end = strings.LastIndexByte(text, '"') + 1
	start = strings.LastIndexByte(text[:end-1], '"')
	for text[start-1] == '\\' {
		start = strings.LastIndexByte(text[:start], '"')
	}
	return start, end
}
