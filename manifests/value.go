package manifests

import (
	"cmp"
	"slices"
	"strings"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// Input returns the shape of the tool's arguments.
func (t *Tool) Input() *schema.Shape { return t.reader.input }

// ReadArgument returns the reading of one value among a call's arguments, given its shape.
// The caller must not change it.
func (t *Tool) ReadArgument(n jsontree.Node, shape *schema.Shape) *Reading {
	r := t.reader
	reading := r.declared[shape]
	if reading == nil {
		// What no schema declares is the caller's own data, unless a rule says otherwise.
		if len(r.rules) == 0 {
			return nil
		}
		if reading = r.readUndeclared(n, false, nil); !reading.ruled {
			return nil
		}
	}
	return r.withSiblings(reading, n, r.input)
}

// Basis says why a value in a result is read on some dimension.
type Basis uint8

// The bases, best first.
const (
	Natural Basis = iota // its own name or description puts it there
	Blank                // nothing puts it anywhere
	Foreign              // it seems to be something else
)

// ReadResult reads one value in a result on the dimension of want. It returns nil if a rule says otherwise.
func (t *Tool) ReadResult(n jsontree.Node, want *Reading) (*Reading, Basis) {
	r := t.reader
	own := r.declared[r.output.At(n)]
	if own == nil {
		own = r.readUndeclared(n, true, nil)
	}
	if own = r.withSiblings(own, n, r.output); own.on == want.on {
		return own, Natural
	}
	basis := Foreign
	switch {
	case own.on != nil && slices.Contains(want.on.spec.Kin, own.on.Name()):
		basis = Natural
	case (own.on == nil || own.Tier == Unknown) && !r.pack.name(n.Name()).never():
		basis = Blank
	}
	assumed := r.readUndeclared(n, true, want.on)
	if assumed = r.withSiblings(assumed, n, r.output); assumed.on != want.on {
		return nil, Foreign
	}
	// A volume that its schema puts between 0 and 100 is on a scale, whatever its name suggests.
	shown := func(e Evidence) bool { return e.Signal != "tool" && e.Signal != "server" && e.Signal != "name" }
	if basis == Foreign && own.on != nil && own.Conventions == nil && assumed.Conventions != nil && slices.ContainsFunc(assumed.Evidence, shown) {
		basis = Blank
	}
	return assumed, basis
}

// Field returns the field that a value read as r stands in.
func (r *Reading) Field(n jsontree.Node, result bool) *Field {
	return (&Field{Path: cmp.Or(n.Member().Field(), "*"), Result: result}).describe(r)
}

type readingKey struct {
	reader *reader
	path   string
	types  schema.Types
	result bool
	assume *dimension
}

// readUndeclared reads a value from its name and surroundings, with whatever the schema does say of them.
func (r *reader) readUndeclared(n jsontree.Node, result bool, assume *dimension) *Reading {
	key := readingKey{r, n.Field(), typeOf(n), result, assume}
	if reading, ok := r.pack.undeclared.Get(key); ok {
		return reading
	}
	root := r.input
	if result {
		root = r.output
	}
	var way []step
	for ; n.Valid(); n = n.Parent() {
		way = append(way, step{n.Key(), root.At(n)})
	}
	slices.Reverse(way)
	c := classifier{pack: r.pack, passages: map[passageKey]*passage{}}
	at := c.place(r, way, key.path, result)
	at.types = key.types
	reading := r.read(at, assume)
	if len(key.path) <= 1000 {
		key.path = strings.Clone(key.path)
		r.pack.undeclared.Add(key, reading)
	}
	return reading
}

func typeOf(n jsontree.Node) schema.Types {
	switch {
	case n.Kind() == jsontree.Array:
		return schema.Array
	case n.Kind() == jsontree.Number:
		return schema.Integer | schema.Number
	case decimal.Is(n.Text()):
		return schema.Integer | schema.Number | schema.String
	}
	return schema.String
}
