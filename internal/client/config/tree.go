package config

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v4"

	"bulla/internal/parse/jsonc"
	"bulla/internal/parse/lazy"
)

// Document reads any file of YAML, or of JSON with comments, as a config is read. It refuses a key
// that is given twice.
func Document(path string) (*yaml.Node, error) {
	text, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	root, err := parseTree(path, text)
	if err != nil {
		return nil, err
	}
	return root.Node, root.checkKeys()
}

// parseTree reads JSON with comments, YAML or TOML into one kind of tree that knows its places.
func parseTree(path string, text []byte) (node, error) {
	text, err := decode(path, text)
	if err != nil {
		return node{}, err
	}
	if IsTOML(path) {
		return parseTOML(path, text)
	}
	trimmed := bytes.TrimSpace(text)
	if len(trimmed) == 0 {
		return node{}, fmt.Errorf("%s:%w", path, jsonc.ErrEmpty)
	}
	if trimmed[0] != '{' && trimmed[0] != '/' && !strings.EqualFold(filepath.Ext(path), ".json") {
		return parseYAML(path, text)
	}
	root, err := jsonc.Parse(text)
	if err == nil {
		return node{fromJSON(root, &cursor{text: text, line: 1, column: 1}), path}, nil
	}
	if isYAML(path) {
		return parseYAML(path, text) // its flow style also opens with a brace
	}
	return node{}, fmt.Errorf("%s:%w", path, err)
}

func isYAML(path string) bool {
	ext := strings.ToLower(filepath.Ext(path))
	return ext == ".yaml" || ext == ".yml"
}

func parseYAML(path string, text []byte) (node, error) {
	var documents []yaml.Node
	if err := yaml.Load(text, &documents, yaml.WithAllDocuments()); err != nil {
		return node{}, explainYAML(path, text, err)
	}
	var root node
	for _, document := range documents {
		switch next := (node{document.Content[0], path}); {
		case !next.present(): // as after a closing ---
		case root.present():
			return node{}, next.errorf("a second YAML document starts here; join the two, without the ---")
		default:
			root = next
		}
	}
	if !root.present() {
		return root, fmt.Errorf("%s:%w", path, jsonc.ErrEmpty)
	}
	return root, nil
}

var (
	tabIndent    = lazy.Regexp(`^ *\t`)
	noBreakSpace = lazy.Regexp(`(^[ -]*|:)\x{a0}`)
)

const noBreakAdvice = "this line holds a no-break space, as text from a web page may; type a plain one"

// explainYAML names the causes that cannot be seen in an editor.
func explainYAML(path string, text []byte, err error) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok || fault.Mark.Line == 0 {
		return fmt.Errorf("%s: %w", path, err)
	}
	lines := bytes.Split(text, []byte("\n"))
	lines = lines[:min(fault.Mark.Line, len(lines))]
	if i := slices.IndexFunc(lines, noBreakSpace().Match); i >= 0 {
		return fmt.Errorf("%s:%d: %s", path, i+1, noBreakAdvice)
	}
	if tabIndent().Match(lines[len(lines)-1]) {
		fault.Message = "YAML is indented with spaces, and this line has a tab"
	}
	return fmt.Errorf("%s:%d:%d: %s", path, fault.Mark.Line, fault.Mark.Column, fault.Message)
}

var tags = map[hujson.Kind]string{'"': "!!str", 'n': "!!null", 't': "!!bool", 'f': "!!bool"}

func fromJSON(v hujson.Value, at *cursor) *yaml.Node {
	at.advance(v.StartOffset)
	n := &yaml.Node{Line: at.line, Column: at.column}
	switch v := v.Value.(type) {
	case *hujson.Object:
		n.Kind = yaml.MappingNode
		for _, m := range v.Members {
			n.Content = append(n.Content, fromJSON(m.Name, at), fromJSON(m.Value, at))
		}
	case *hujson.Array:
		n.Kind = yaml.SequenceNode
		for _, element := range v.Elements {
			n.Content = append(n.Content, fromJSON(element, at))
		}
	case hujson.Literal:
		n.Kind, n.Value = yaml.ScalarNode, v.String()
		n.Tag = tags[v.Kind()]
	}
	return n
}

// cursor turns rising offsets into lines and columns.
type cursor struct {
	text                 []byte
	offset, line, column int
}

func (c *cursor) advance(to int) {
	for _, r := range string(c.text[c.offset:to]) {
		if c.column++; r == '\n' {
			c.line, c.column = c.line+1, 1
		}
	}
	c.offset = to
}
