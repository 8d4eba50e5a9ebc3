// Package jsontree holds a JSON value as a flat list of nodes that remember their bytes,
// so that a value can be read with its surroundings and replaced without touching the rest.
package jsontree

import (
	"iter"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Kind is the type of a node.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// Tree is a list of nodes in document order. The zero Tree is empty.
type Tree struct {
	// Limit, unless it is 0, is the most nodes that Parse may take the tree to.
	Limit int

	nodes []node
}

type node struct {
	key      string
	raw      string
	offset   int32 // of raw in the parsed text
	parent   int32 // -1 for a root
	end      int32 // one past the last descendant
	index    int32 // among its parent's children
	children int32
	kind     Kind
	literal  bool // raw is the text itself, not JSON
}

// Node is a place in a Tree. The zero Node is no place.
type Node struct {
	tree *Tree
	at   int32
}

// Len returns the number of nodes.
func (t *Tree) Len() int { return len(t.nodes) }

// Reset empties the tree and keeps its storage.
func (t *Tree) Reset() {
	clear(t.nodes)
	t.nodes = t.nodes[:0]
}

// All yields every node in document order.
func (t *Tree) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for at := range int32(len(t.nodes)) {
			if !yield(Node{t, at}) {
				return
			}
		}
	}
}

// Add appends a node that was not parsed from JSON. The parent is the zero Node, or the last
// node, or one of its ancestors.
func (t *Tree) Add(parent Node, key string, kind Kind, text string) Node {
	n := Node{t, int32(len(t.nodes))}
	t.nodes = append(t.nodes, node{key: key, raw: text, parent: -1, end: n.at + 1, kind: kind, literal: true})
	if parent.Valid() {
		n.attach(parent.at)
	}
	for ; parent.Valid(); parent = parent.Parent() {
		parent.get().end = n.at + 1
	}
	return n
}

func (n Node) attach(parent int32) {
	above := &n.tree.nodes[parent]
	n.get().parent, n.get().index = parent, above.children
	above.children++
}

func (n Node) get() *node { return &n.tree.nodes[n.at] }

// Valid reports whether n is a place.
func (n Node) Valid() bool { return n.tree != nil }

// Kind returns the node's type.
func (n Node) Kind() Kind { return n.get().kind }

// Scalar reports whether the node is a string or a number.
func (n Node) Scalar() bool { return n.Kind() == String || n.Kind() == Number }

// Key returns the node's name in its object, or "" elsewhere.
func (n Node) Key() string { return n.get().key }

// Name returns the nearest key: that of the node, or of the arrays that hold it.
func (n Node) Name() string { return n.Member().Key() }

// Member returns n, or the outermost array that holds it with no object between.
func (n Node) Member() Node {
	for p := n.Parent(); p.Valid() && p.Kind() == Array; p = p.Parent() {
		n = p
	}
	return n
}

// Raw returns a parsed node's JSON as it was written.
func (n Node) Raw() string { return n.get().raw }

// Text returns a string's content, or the spelling of any other value.
func (n Node) Text() string {
	if d := n.get(); d.kind == String && !d.literal {
		return unquote(d.raw)
	}
	return n.Raw()
}

// Parent returns the array or object that holds n.
func (n Node) Parent() Node {
	if p := n.get().parent; p >= 0 {
		return Node{n.tree, p}
	}
	return Node{}
}

// Children yields the members of an object or the items of an array.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.Valid() {
			return
		}
		for at := n.at + 1; at < n.get().end; at = n.tree.nodes[at].end {
			if !yield(Node{n.tree, at}) {
				return
			}
		}
	}
}

// Len returns the number of children.
func (n Node) Len() int {
	if !n.Valid() {
		return 0
	}
	return int(n.get().children)
}

// Get returns the member with this key. It is safe on the zero Node.
func (n Node) Get(key string) Node {
	for c := range n.Children() {
		if c.Key() == key {
			return c
		}
	}
	return Node{}
}

// String returns the text of the scalar member with this key, or "".
func (n Node) String(key string) string {
	if c := n.Get(key); c.Valid() && c.Scalar() {
		return c.Text()
	}
	return ""
}

// Path says where n stands, such as files[1].path.
func (n Node) Path() string { return n.path(true) }

// Field is Path without the indexes, such as files[].path.
func (n Node) Field() string { return n.path(false) }

func (n Node) path(indexes bool) string {
	parent := n.Parent()
	if !parent.Valid() {
		return ""
	}
	above := parent.path(indexes)
	switch {
	case parent.Kind() == Array && indexes:
		return above + "[" + strconv.Itoa(n.Index()) + "]"
	case parent.Kind() == Array:
		return above + "[]"
	case above == "" || n.Key() == "":
		return above + n.Key()
	}
	return above + "." + n.Key()
}

// Index returns n's place among its parent's children.
func (n Node) Index() int { return int(n.get().index) }

func unquote(raw string) string {
	if !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1]
	}
	// The string has been validated, so the only error is for invalid UTF-8, which is replaced.
	text, _ := jsontext.AppendUnquote(nil, raw)
	return string(text)
}

// Quote returns text as a JSON string, or false if it is not valid UTF-8.
func Quote(text string) (string, bool) {
	quoted, err := jsontext.AppendQuote(nil, text)
	return string(quoted), err == nil
}
