package extract

import (
	"cmp"
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// maxCachedPath is the longest path whose reading is remembered.
const maxCachedPath = 1000

// ReadArgument returns the reading of one value among a call's arguments, given its shape.
// What no schema declares is the caller's own data and has none, unless a rule says otherwise.
func (t *Tool) ReadArgument(n jsontree.Node, shape *schema.Shape) *Reading {
	r := t.reader()
	reading := r.declared[shape]
	if reading == nil {
		if len(r.rules) == 0 {
			return nil
		}
		if reading = r.readUndeclared(n, false, nil); reading.Grade < claim.Ruled && !reading.Ignored {
			return nil
		}
	}
	if r.alone(n) {
		return reading
	}
	return reading.among(n, r.input)
}

// Basis says why a value in a result is read on some dimension.
type Basis uint8

// The bases, best first.
const (
	Natural Basis = iota // its own name or description puts it there
	Blank                // nothing puts it anywhere
	Foreign              // it seems to be something else
)

// ReadResult reads one value in a result, on whichever dimension it seems to be.
func (t *Tool) ReadResult(n jsontree.Node) *Reading {
	r := t.reader()
	own := r.declared[r.output.At(n)]
	if own == nil {
		own = r.readUndeclared(n, true, nil)
	}
	return own.among(n, r.output)
}

// ReadResultOn reads it on a given dimension. It returns nil if a rule says otherwise.
func (t *Tool) ReadResultOn(n jsontree.Node, d *pack.Dimension) (*Reading, Basis) {
	r, own := t.reader(), t.ReadResult(n)
	if own.On == d {
		return own, Natural
	}
	assumed := r.readUndeclared(n, true, d).among(n, r.output)
	switch {
	case assumed.On != d:
		return nil, Foreign
	case own.On != nil && slices.Contains(d.Spec.Kin, own.On.Name()):
		return assumed, Natural
	case own.Tier <= Unknown && own.Measurable():
		return assumed, Blank
	case own.On != nil && own.Grade == claim.None && assumed.Grade >= claim.Declared && !assumed.RestsOn("name"):
		return assumed, Blank // a volume that its schema puts between 0 and 100 is on a scale
	}
	return assumed, Foreign
}

// WithUnit returns the reading of a value that carries its unit, such as "68 °F", or nil if the
// unit is none of the reading's dimension.
func (r *Reading) WithUnit(unit string) *Reading {
	own := *r
	own.claims = nil
	for _, t := range r.place.pack.Unit(unit, r.On) {
		own.claims = append(own.claims, claim.Claim{
			Convention: t.Convention, Grade: claim.Proven, Evidence: claim.Evidence{Signal: "value", Detail: "the unit is written beside the number"},
		})
	}
	if own.claims == nil {
		return nil
	}
	own.Belief, own.Tier = claim.Weigh(own.claims), Declared
	own.Currency = cmp.Or(soleCurrency(r.place.pack.Name(unit).Mentions), r.Currency)
	return &own
}

type readingKey struct {
	reader *reader
	path   string
	types  schema.Types
	result bool
	assume *pack.Dimension
}

// readUndeclared reads a value from its name and surroundings, with whatever the schema does say of them.
func (r *reader) readUndeclared(n jsontree.Node, result bool, assume *pack.Dimension) *Reading {
	key := readingKey{r, n.Field(), typeOf(n), result, assume}
	if reading, ok := r.Server.undeclared.Get(key); ok {
		return reading
	}
	root := r.input
	if result {
		root = r.output
	}
	var way []step
	for ; n.Valid(); n = n.Parent() {
		way = append(way, step{strings.Clone(n.Key()), root.At(n)})
	}
	slices.Reverse(way)
	key.path = strings.Clone(key.path)
	p := (&walk{reader: r, texts: texts{}, result: result}).place(way, key.path)
	p.types = key.types
	reading := p.read(assume)
	if len(key.path) <= maxCachedPath {
		r.Server.undeclared.Add(key, reading)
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
