package jsontree

import (
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// maxDepth is the deepest nesting that gets nodes. What lies deeper is checked and kept, as a Null.
const maxDepth = 128

// ErrTooLarge is the error of a Parse that would pass the tree's Limit.
var ErrTooLarge = errors.New("too many values")

type parser struct {
	buffer  bytes.Buffer
	decoder jsontext.Decoder
	text    string
	tree    *Tree
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// Parse appends the one JSON value in data as a new root. The nodes share a copy of data.
// Duplicate keys are kept. On an error the tree is as it was.
func (t *Tree) Parse(data []byte) (Node, error) {
	p := parsers.Get().(*parser)
	p.buffer, p.text, p.tree = *bytes.NewBuffer(data), string(data), t
	p.decoder.Reset(&p.buffer, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	root := int32(len(t.nodes))
	err := p.value(-1, "")
	if err == nil && len(bytes.Trim(data[p.decoder.InputOffset():], " \t\r\n")) > 0 {
		err = errors.New("text after the JSON value")
	}
	p.buffer, p.text, p.tree = bytes.Buffer{}, "", nil
	p.decoder.Reset(&p.buffer)
	parsers.Put(p)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		t.nodes = t.nodes[:root]
		return Node{}, err
	}
	return Node{t, root}, nil
}

func (p *parser) value(parent int32, key string) error {
	if p.tree.Limit > 0 && len(p.tree.nodes) >= p.tree.Limit {
		return ErrTooLarge
	}
	at := int32(len(p.tree.nodes))
	p.tree.nodes = append(p.tree.nodes, node{key: key, parent: -1})
	if parent >= 0 {
		Node{p.tree, at}.attach(parent)
	}
	var (
		kind  Kind
		start int
		err   error
	)
	if next := p.decoder.PeekKind(); (next == '{' || next == '[') && p.decoder.StackDepth() < maxDepth {
		kind, start, err = p.container(at, next)
	} else {
		kind = scalarKind(next)
		start, err = p.skip()
	}
	if err != nil {
		return err
	}
	n := &p.tree.nodes[at]
	n.kind, n.offset, n.raw, n.end = kind, int32(start), p.text[start:p.decoder.InputOffset()], int32(len(p.tree.nodes))
	return nil
}

func (p *parser) container(at int32, open jsontext.Kind) (Kind, int, error) {
	_, err := p.decoder.ReadToken()
	kind, start := Array, int(p.decoder.InputOffset())-1
	if open == '{' {
		kind = Object
	}
	for err == nil {
		if next := p.decoder.PeekKind(); next == '}' || next == ']' {
			_, err = p.decoder.ReadToken()
			break
		}
		key := ""
		if kind == Object {
			var from int
			if from, err = p.skip(); err != nil {
				break
			}
			key = unquote(p.text[from:p.decoder.InputOffset()])
		}
		err = p.value(at, key)
	}
	return kind, start, err
}

// skip reads one whole value and returns where it began.
func (p *parser) skip() (int, error) {
	value, err := p.decoder.ReadValue()
	return int(p.decoder.InputOffset()) - len(value), err
}

// KindOf returns the kind of a valid JSON value.
func KindOf(json string) Kind {
	switch k := jsontext.Value(json[:1]).Kind(); k {
	case '{':
		return Object
	case '[':
		return Array
	default:
		return scalarKind(k)
	}
}

func scalarKind(k jsontext.Kind) Kind {
	switch k {
	case '"':
		return String
	case '0':
		return Number
	case 't', 'f':
		return Bool
	}
	return Null
}
