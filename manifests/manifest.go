// Package manifests reads tool definitions: it finds their fields at any depth, the dimension
// that each lies on, and the convention that it states. The vocabulary is data, in packs and profiles.
package manifests

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
)

// Listing is what a server says about itself.
type Listing struct {
	Server       string // its name in the config
	Name         string // serverInfo.name
	Instructions string
	Tools        []jsontext.Value // definitions as tools/list gave them
}

// Manifest is a classified server. It is never changed once it is made.
type Manifest struct {
	Server  string
	Profile string  // the built-in profile that matched, if any
	Tools   []*Tool // by name
}

// Tool is a classified tool, named as its server spells it.
type Tool struct {
	Name   string
	Fields []*Field // every field of both schemas, classified or not: arguments first, then by path

	reader *extract.Tool
}

// Tool returns the one with this name, or nil. It is safe on a nil Manifest.
func (m *Manifest) Tool(name string) *Tool {
	if m == nil {
		return nil
	}
	if i, ok := slices.BinarySearchFunc(m.Tools, name, func(t *Tool, name string) int { return strings.Compare(t.Name, name) }); ok {
		return m.Tools[i]
	}
	return nil
}

// Reader returns the tool as bulla's own judge reads it. It is safe on a nil Tool.
func (t *Tool) Reader() *extract.Tool {
	if t == nil {
		return nil
	}
	return t.reader
}

// Field is one place in a tool's arguments or result.
type Field struct {
	Path       string   // such as files[].path
	Result     bool     // from the output schema
	Types      []string // the JSON types that the schema allows, sorted; empty if it allows any
	Dimension  string   // empty if no signal fired
	Tier       Tier
	Convention string // empty if undisclosed; alternatives are joined by "|"
	Evidence   []Evidence

	on *pack.Dimension
}

// Label names the field uniquely within its tool.
func (f *Field) Label() string {
	if f.Result {
		return "result:" + f.Path
	}
	return f.Path
}

// Classified reports whether the field takes part in the fee.
func (f *Field) Classified() bool { return f.Tier == Declared || f.Tier == Inferred }

// Tier is the confidence that a field lies on its dimension.
type Tier string

// The tiers, strongest first.
const (
	Declared Tier = "declared" // two or more signals agree
	Inferred Tier = "inferred" // one strong signal
	Unknown  Tier = "unknown"  // weak signals only
)

// Evidence is one reason for a reading: a Signal (rule, profile, read-back, sibling, schema,
// description, name, example, tool, server or value) and its Detail.
type Evidence = claim.Evidence
