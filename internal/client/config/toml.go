package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v4"

	"bulla/internal/parse/lazy"
)

// maxTOML bounds the decoder, which has no limit on how deep a dotted key goes.
const maxTOML = 1 << 20

// IsTOML reports whether the file at path is read as TOML.
func IsTOML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// quotedInput matches where the parser's message starts to quote the text, which may be a secret.
var quotedInput = lazy.Regexp(`:? ["'][^"']{4}.*`)

func parseTOML(path string, text []byte) (node, error) {
	if len(text) > maxTOML {
		return node{}, fmt.Errorf("%s: the file is larger than the limit of %d MiB for TOML", path, maxTOML>>20)
	}
	// Only the decoder checks that no key is given twice, and only the parser knows their places.
	if err := toml.Unmarshal(text, new(any)); err != nil {
		return node{}, explainTOML(path, text, err)
	}
	t := tomlTree{cursor{text: text, line: 1, column: 1}, map[tomlSlot]*yaml.Node{}}
	root := t.node(yaml.MappingNode)
	var p unstable.Parser
	p.Reset(text)
	for section := root; p.NextExpression(); {
		switch e := p.Expression(); e.Kind {
		case unstable.KeyValue:
			t.assign(section, e)
		case unstable.Table:
			section = t.find(root, e.Key())
		case unstable.ArrayTable:
			list := t.find(root, e.Key())
			section = t.node(yaml.MappingNode)
			list.Kind, list.Content = yaml.SequenceNode, append(list.Content, section)
		}
	}
	return node{root, path}, p.Error()
}

func explainTOML(path string, text []byte, err error) error {
	cause := quotedInput().ReplaceAllString(strings.TrimPrefix(err.Error(), "toml: "), "")
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %s", path, cause)
	}
	line, column := fault.Position()
	if lines := strings.Split(string(text), "\n"); line <= len(lines) && strings.Contains(lines[line-1], "\u00a0") {
		cause = noBreakAdvice
	}
	return fmt.Errorf("%s:%d:%d: %s", path, line, column, cause)
}

// tomlTree builds the tree of a valid TOML document.
type tomlTree struct {
	at     cursor
	values map[tomlSlot]*yaml.Node
}

type tomlSlot struct {
	table *yaml.Node
	key   string
}

func (t *tomlTree) node(kind yaml.Kind) *yaml.Node {
	return &yaml.Node{Kind: kind, Line: t.at.line, Column: t.at.column}
}

// find returns the value of a dotted key, which is an empty table if it is new.
func (t *tomlTree) find(table *yaml.Node, keys unstable.Iterator) *yaml.Node {
	for keys.Next() {
		if table.Kind == yaml.SequenceNode {
			table = table.Content[len(table.Content)-1]
		}
		t.at.advance(int(keys.Node().Raw.Offset))
		slot := tomlSlot{table, string(keys.Node().Data)}
		if t.values[slot] == nil {
			key := t.node(yaml.ScalarNode)
			key.Value, key.Tag, t.values[slot] = slot.key, "!!str", t.node(yaml.MappingNode)
			table.Content = append(table.Content, key, t.values[slot])
		}
		table = t.values[slot]
	}
	return table
}

func (t *tomlTree) assign(table *yaml.Node, pair *unstable.Node) {
	t.fill(t.find(table, pair.Key()), pair.Value())
}

func (t *tomlTree) fill(n *yaml.Node, value *unstable.Node) {
	switch children := value.Children(); value.Kind {
	case unstable.InlineTable:
		for children.Next() {
			t.assign(n, children.Node())
		}
	case unstable.Array:
		n.Kind = yaml.SequenceNode
		for children.Next() {
			element := t.node(yaml.MappingNode)
			t.fill(element, children.Node())
			n.Content = append(n.Content, element)
		}
	case unstable.String:
		n.Kind, n.Value, n.Tag = yaml.ScalarNode, string(value.Data), "!!str"
	default:
		n.Kind, n.Value = yaml.ScalarNode, string(value.Data)
	}
}
