package schema

import (
	"cmp"
	"math/big"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
)

// Past these limits, and around a cycle of references, a schema is read as allowing anything.
const (
	maxDepth  = 48
	maxShapes = 20000

	// Each use of a reference reads its target anew. In all they may read this many times the
	// schema's own length, and this many bytes more, so that a small schema stays a small shape.
	maxGrowth = 8
	slack     = 8 << 10
)

type reader struct {
	root     jsontree.Node
	open     []jsontree.Node // the schemas being read, outermost first
	shapes   int
	budget   int // the bytes that references may still read
	patterns map[string][]*regexp.Regexp
}

// Read returns the shape of a schema. It follows only references into the schema itself.
func Read(root jsontree.Node) *Shape {
	r := reader{root: root, patterns: map[string][]*regexp.Regexp{}}
	if root.Valid() {
		r.budget = maxGrowth*len(root.Raw()) + slack
	}
	return r.shape(root)
}

func (r *reader) shape(n jsontree.Node) *Shape {
	r.shapes++
	if !n.Valid() || n.Kind() != jsontree.Object || len(r.open) == maxDepth || r.shapes > maxShapes || slices.Contains(r.open, n) {
		return &Shape{Types: Any}
	}
	r.open = append(r.open, n)
	defer func() { r.open = r.open[:len(r.open)-1] }()

	s := r.own(n)
	if ref := n.String("$ref"); ref != "" {
		s = both(s, r.shape(r.afford(r.resolve(ref))))
	}
	for part := range n.Get("allOf").Children() {
		s = both(s, r.shape(part))
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		var branches *Shape
		for branch := range n.Get(keyword).Children() {
			branches = either(branches, r.shape(branch))
		}
		s = both(s, branches)
	}
	s.listDefaults()
	return s
}

// afford returns the target of a reference, or no node if that is more than may still be read.
func (r *reader) afford(target jsontree.Node) jsontree.Node {
	if !target.Valid() || slices.Contains(r.open, target) || len(target.Raw()) > r.budget {
		return jsontree.Node{}
	}
	r.budget -= len(target.Raw())
	return target
}

// pattern returns a list of one pattern. One that RE2 cannot compile constrains nothing.
func (r *reader) pattern(text string) []*regexp.Regexp {
	compiled, known := r.patterns[text]
	if !known && text != "" {
		if p, err := regexp.Compile(text); err == nil {
			compiled = []*regexp.Regexp{p}
		}
		r.patterns[text] = compiled
	}
	return compiled
}

func (r *reader) resolve(ref string) jsontree.Node {
	pointer, local := strings.CutPrefix(ref, "#")
	pointer, err := url.PathUnescape(pointer)
	if !local || err != nil || pointer != "" && pointer[0] != '/' {
		return jsontree.Node{}
	}
	n := r.root
	for step := range jsontext.Pointer(pointer).Tokens() {
		next := n.Get(step)
		if i, err := strconv.Atoi(step); err == nil && n.Valid() && n.Kind() == jsontree.Array && i >= 0 && i < n.Len() {
			next = slices.Collect(n.Children())[i]
		}
		n = next
	}
	return n
}

// own reads the keywords that stand in n itself.
func (r *reader) own(n jsontree.Node) *Shape {
	s := &Shape{Types: types(n), Title: n.String("title"), Description: n.String("description"), Default: n.String("default")}
	if d := n.Get("default"); d.Valid() && d.Kind() == jsontree.Bool {
		s.Default = d.Raw()
	}
	for _, keyword := range []string{"format", "contentEncoding"} {
		if f := n.String(keyword); f != "" {
			s.Formats = append(s.Formats, f)
		}
	}
	s.Examples = scalars(n.Get("examples"), n.Get("example"))
	s.readEnum(n)
	s.readKeys(n)
	s.Patterns = r.pattern(n.String("pattern"))
	s.Min, s.Max = bound(n, "minimum", "exclusiveMinimum"), bound(n, "maximum", "exclusiveMaximum")
	if step := bound(n, "multipleOf"); step != nil && step.Sign() > 0 {
		s.Step = step
	}
	s.minLength, _ = strconv.Atoi(n.String("minLength"))
	s.maxLength, _ = strconv.Atoi(n.String("maxLength"))
	r.readChildren(s, n)
	return s
}

func (s *Shape) readEnum(n jsontree.Node) {
	members := slices.Collect(n.Get("enum").Children())
	if c := n.Get("const"); c.Valid() {
		members = append(members, c)
	}
	var found Types
	for _, m := range members {
		found |= [...]Types{Null, Boolean, Integer | Number, String, Array, Object}[m.Kind()]
		if m.Kind() == jsontree.String {
			s.Enum = append(s.Enum, m.Text())
		}
		if m.Kind() == jsontree.Number {
			s.Numbers = append(s.Numbers, decimal.Canonical(m.Text()))
		}
	}
	if found != 0 && s.Types == Any {
		s.Types = found
	}
}

func (r *reader) readChildren(s *Shape, n jsontree.Node) {
	for p := range n.Get("properties").Children() {
		if s.Properties == nil {
			s.Properties = map[string]*Shape{}
		}
		s.Properties[p.Key()] = r.shape(p)
	}
	if others := n.Get("additionalProperties"); others.Valid() && others.Kind() == jsontree.Object && !n.Get("patternProperties").Valid() {
		s.Others = r.shape(others)
	}
	items, tuple := n.Get("items"), n.Get("prefixItems")
	if items.Valid() && items.Kind() == jsontree.Array {
		tuple = items
	}
	if !tuple.Valid() {
		if items.Valid() || s.Types != Any && s.Types.Has(Array) {
			s.Items = r.shape(items)
		}
		return
	}
	// What a tuple says of its places describes the whole, as in "longitude, latitude".
	var places []string
	for place := range tuple.Children() {
		places = append(places, cmp.Or(r.shape(place).Description, place.String("title")))
	}
	s.Description = join(s.Description, strings.Join(slices.DeleteFunc(places, func(p string) bool { return p == "" }), ", "))
	s.Items = &Shape{Types: Any}
}

func types(n jsontree.Node) Types {
	var t Types
	for _, name := range scalars(n.Get("type")) {
		t |= TypeNamed(name)
	}
	if t == 0 {
		return Any
	}
	if nullable := n.Get("nullable"); nullable.Valid() && nullable.Raw() == "true" { // as OpenAPI writes it
		t |= Null
	}
	return t
}

// scalars returns the texts of the nodes, and of the items of those that are arrays.
func scalars(nodes ...jsontree.Node) []string {
	var texts []string
	for _, n := range nodes {
		switch {
		case !n.Valid():
		case n.Scalar():
			texts = append(texts, n.Text())
		case n.Kind() == jsontree.Array:
			texts = append(texts, scalars(slices.Collect(n.Children())...)...)
		}
	}
	return texts
}

func bound(n jsontree.Node, keywords ...string) *big.Rat {
	for _, keyword := range keywords {
		if text := n.String(keyword); text != "" {
			if b, err := decimal.Parse(text); err == nil {
				return b
			}
		}
	}
	return nil
}
