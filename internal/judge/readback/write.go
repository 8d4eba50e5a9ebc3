package readback

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"bulla/internal/judge/extract"
	"bulla/internal/judge/lesson"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// write is a call that may have stored something.
type write struct {
	tool   *extract.Tool
	root   jsontree.Node
	values []*value
	id     mark // that the server gave the record; it has no text if there was none

	before uint64
	call   int
	at     time.Time
}

// value is an argument of a write whose convention a read-back could show.
type value struct {
	*write
	node    jsontree.Node
	text    string
	reading *extract.Reading
	marks   []mark // the other arguments that say which record it is of
	listed  bool   // it is of one record among several
	// encodings, for ordinary text, are how it begins in each. It can teach nothing unless it comes back in one.
	encodings [][]byte

	open     bool // it has been neither read back nor written over
	reported bool
}

func (w *write) pack() *pack.Pack { return w.tool.Server.Pack }

// read finds the values in a call's arguments.
func (w *write) read(arguments []byte) []*value {
	// What such a tool gives back is what it made of a value, under whatever name.
	if slices.ContainsFunc(toolWords(w.tool), func(word string) bool { return slices.Contains(computingWords, word) }) {
		return nil
	}
	var err error
	if w.root, err = (&jsontree.Tree{Limit: maxNodes}).Parse(arguments); err == nil {
		w.walk(w.root, w.tool.Input())
	}
	for _, v := range w.values {
		if d := w.pack().Dimension(pack.Encodings); d != nil && v.isText() {
			v.encodings = beginnings(d, v.text)
		}
		v.marks, v.listed = marksAround(w.pack(), v.node)
		v.marks = slices.DeleteFunc(v.marks, func(m mark) bool {
			return slices.ContainsFunc(w.values, func(written *value) bool { return written.node == m.node })
		})
	}
	return w.values
}

func (w *write) walk(parent jsontree.Node, shape *schema.Shape) {
	for n := range parent.Children() {
		own := shape.Child(n)
		switch {
		case len(w.values) == maxSiblings:
			return
		case !n.Scalar():
			w.walk(n, own)
		case n.Key() != "":
			if r := w.tool.ReadArgument(n, own); r != nil && w.telling(n, r) {
				w.values = append(w.values, &value{write: w, node: n, text: n.Text(), reading: r, open: true})
			}
		}
	}
}

// telling reports whether what comes back of a value could tell one convention from another. A
// lesson names its field as the schema does, and so never by a key that is the caller's own.
func (w *write) telling(n jsontree.Node, r *extract.Reading) bool {
	switch text := n.Text(); {
	case !r.Teachable(n), r.Path() != n.Field(), w.pack().Plays(n.Key(), pack.CountKey):
		return false
	case r.On == nil:
		return decimal.Is(text) || escaped.MatchString(text)
	case r.On.Is(pack.Encodings):
		return text != ""
	case decimal.Is(text):
		return !r.Sentinel(text) && !r.Relative()
	default:
		_, floats := wallTime(text)
		return floats && r.On.Is(pack.Dates) && r.Zone.Teachable()
	}
}

func (v *value) key() lesson.Key {
	return lesson.Key{Server: v.tool.Server.Name, Tool: v.tool.Name, Field: v.reading.Path()}
}

// identified reports whether a later result could be known to be of the value's record.
func (v *value) identified() bool { return v.id.text != "" || len(v.marks) > 0 }

// mayBeIn spares a result that cannot hold the value the cost of being read.
func (v *value) mayBeIn(own *write, arguments, result []byte) bool {
	if v.write == own || !v.open {
		return v.open
	}
	named := func(m mark) bool {
		return m.text != "" && (bytes.Contains(arguments, m.written) || bytes.Contains(result, m.written))
	}
	if !named(v.id) && !slices.ContainsFunc(v.marks, named) {
		return false
	}
	return v.encodings == nil || slices.ContainsFunc(v.encodings, func(start []byte) bool { return bytes.Contains(result, start) })
}

// record names the value's record for the agent.
func (v *value) record() string {
	var names []mark
	if v.id.text != "" {
		names = append(names, v.id)
	}
	if i := slices.IndexFunc(v.marks, func(m mark) bool { return m.id }); i >= 0 {
		names = append(names, v.marks[i])
	}
	if names = append(names, v.marks...); len(names) == 0 {
		return "the record written by " + v.tool.Name
	}
	return fmt.Sprintf("%s %q", names[0].label, names[0].written)
}
