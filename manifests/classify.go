package manifests

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// reader reads the fields of one tool.
type reader struct {
	pack          *Pack
	rules         []citedRule // the strongest last
	input, output *schema.Shape
	docs          docstring
	context       []context
	declared      map[*schema.Shape]*Reading
}

// Classify reads a server's tools. A definition with no name is left out, and of two with
// one name the first stands.
func (p *Pack) Classify(l Listing, rules []Rule) *Manifest {
	m := &Manifest{Server: l.Server}
	definitions := map[string]jsontree.Node{}
	for _, raw := range l.Tools {
		definition, err := new(jsontree.Tree).Parse(raw)
		if name := definition.String("name"); err == nil && name != "" && !definitions[name].Valid() {
			definitions[name] = definition
		}
	}
	var cited []citedRule
	if i := slices.IndexFunc(p.profiles, func(pr profile) bool { return pr.matches(l.Name, definitions) }); i >= 0 {
		m.Profile = p.profiles[i].Name
		cited = cite(p.profiles[i].Rules, "profile", "the "+m.Profile+" server")
	}
	cited = append(cited, cite(rules, "rule", "a rule in the config")...)
	c := classifier{pack: p, passages: map[passageKey]*passage{}}
	instructions := context{p.prose(l.Instructions, false), "server"}
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		definition := definitions[name]
		r := &reader{
			pack:     p,
			rules:    slices.DeleteFunc(slices.Clone(cited), func(r citedRule) bool { return !r.covers(l.Server, name) }),
			input:    schema.Read(definition.Get("inputSchema")),
			output:   schema.Read(definition.Get("outputSchema")),
			declared: map[*schema.Shape]*Reading{},
		}
		r.docs = splitDocstring(definition.String("description"), func(name string) bool { return unwrapped(r.input).Properties[name] != nil })
		r.context = []context{{c.prose(r.docs.rest, false), "tool"}, instructions}
		m.Tools = append(m.Tools, &Tool{Name: name, Fields: c.fields(r), reader: r})
	}
	return m
}

// unwrapped returns the object that holds a tool's real arguments, which some servers put under one key.
func unwrapped(input *schema.Shape) *schema.Shape {
	for _, only := range input.Properties {
		if len(input.Properties) == 1 && only.Properties != nil {
			return only
		}
	}
	return input
}

// classifier holds what the tools of one server share.
type classifier struct {
	pack     *Pack
	passages map[passageKey]*passage
}

type passageKey struct {
	text     string
	argument bool
}

func (c *classifier) prose(text string, argument bool) *passage {
	key := passageKey{text, argument}
	if c.passages[key] == nil {
		c.passages[key] = c.pack.prose(text, argument)
	}
	return c.passages[key]
}

// step is one level of the way from a schema's root to a field.
type step struct {
	key   string // "" for the items of an array
	shape *schema.Shape
}

func (c *classifier) fields(r *reader) []*Field {
	var fields []*Field
	var walk func(way []step, path string, result bool)
	walk = func(way []step, path string, result bool) {
		shape := way[len(way)-1].shape
		inArrays := shape.Items != nil && !slices.Contains(c.pack.skip, "arrays")
		if path != "" {
			at := c.place(r, way, path, result)
			reading := r.read(at, nil)
			r.declared[shape] = reading
			// An array of scalars is one field, not two.
			if holder := len(fields) - 1; way[len(way)-1].key == "" && shape.Properties == nil && holder >= 0 {
				if !fields[holder].Classified() || reading.Dimension != nil {
					fields[holder].describe(reading)
				}
			} else {
				fields = append(fields, (&Field{Path: path, Result: result, Types: shape.Types.Names()}).describe(reading))
			}
		}
		descend := func(key, path string, child *schema.Shape) {
			walk(append(slices.Clip(way), step{key, child}), path, result)
		}
		if inArrays {
			descend("", path+"[]", shape.Items)
		}
		for _, key := range slices.Sorted(maps.Keys(shape.Properties)) {
			descend(cmp.Or(key, " "), strings.TrimPrefix(path+"."+key, "."), shape.Properties[key])
		}
		if shape.Others != nil && shape.Others.Types != schema.Any {
			descend("*", strings.TrimPrefix(path+".*", "."), shape.Others)
		}
	}
	walk([]step{{shape: r.input}}, "", false)
	if !slices.Contains(c.pack.skip, "results") {
		walk([]step{{shape: r.output}}, "", true)
	}
	fields = slices.DeleteFunc(fields, func(f *Field) bool { return strings.HasSuffix(f.Path, "[]") })
	slices.SortStableFunc(fields, func(a, b *Field) int {
		return cmp.Or(rank(a.Result)-rank(b.Result), strings.Compare(a.Path, b.Path))
	})
	return slices.CompactFunc(fields, func(a, b *Field) bool { return a.Label() == b.Label() })
}

func (f *Field) describe(r *Reading) *Field {
	f.Dimension, f.Tier, f.Convention, f.Evidence, f.choices = "", "", "", r.Evidence, nil
	if r.Dimension != nil {
		f.Dimension, f.Tier, f.Convention, f.choices = r.Dimension.Name(), r.Tier, r.Convention(), r.Dimension.Conventions()
	}
	return f
}

// maxSiblings keeps the cost of an object with very many members linear.
const maxSiblings = 64

// place gathers the text along a way. The items of an array take its name and its description.
func (c *classifier) place(r *reader, way []step, path string, result bool) *place {
	leaf := way[len(way)-1].shape
	at := &place{path: path, result: result, shape: leaf, types: leaf.Types}
	if leaf.Items != nil && leaf.Items.Properties == nil && slices.Contains(c.pack.skip, "arrays") {
		at.types |= leaf.Items.Types
	}
	if leaf.Properties != nil {
		at.types &^= schema.Object
	}
	if leaf.Items != nil && leaf.Items.Properties != nil {
		at.types &^= schema.Array
	}
	var names, texts []string
	text := ""
	for i, s := range slices.Backward(way) {
		text = strings.TrimSpace(s.shape.Description + "\n" + text)
		if s.key != "" || i == 0 {
			if result || i > 0 && way[i-1].shape == unwrapped(r.input) {
				text = cmp.Or(text, r.docs.entry(s.key, result))
			}
			names, texts, text = append(names, s.key), append(texts, text), ""
		}
	}
	names = append(names, "")
	at.name, at.parent = c.pack.name(names[0]), c.pack.name(names[1])
	if len(texts) > 2 && texts[0] == "" && (names[0] == "*" || at.name.ending(cueGeneric) == 0) {
		texts[0] = texts[1]
	}
	at.description = c.prose(texts[0], !result)
	for _, text := range texts[1:] {
		if text != "" {
			at.context = append(at.context, context{c.prose(text, false), "schema"})
		}
	}
	at.context = append(at.context, r.context...)
	if holder := slices.IndexFunc(way, func(s step) bool { return s.shape.Properties[names[0]] != nil }); holder >= 0 && len(way[holder].shape.Properties) <= maxSiblings {
		for key, sibling := range way[holder].shape.Properties {
			if key != names[0] {
				at.siblings = append(at.siblings, c.pack.name(key), c.prose(sibling.Description, !result))
				if cmp.Or(sibling.Items, sibling).Types == schema.Object {
					at.holders = append(at.holders, strings.TrimSuffix(strings.ToLower(key), "s"))
				}
			}
		}
	}
	return at
}

// read returns the reading of a place once the rules have had their say.
func (r *reader) read(at *place, assume *dimension) *Reading {
	var last *citedRule
	for i, rule := range r.rules {
		if rule.coversField(at.path, at.result) && (rule.Ignore || rule.Dimension != "" && !r.pack.dimension(rule.Dimension).qualifies(rule.Convention)) {
			last = &r.rules[i]
		}
	}
	if last != nil && last.Ignore {
		return &Reading{Ignored: true, Evidence: []Evidence{{last.signal, last.source + " switches it off"}}}
	}
	if last != nil {
		assume = r.pack.dimension(last.Dimension)
	}
	reading := r.pack.read(at, assume)
	if last != nil && at.types.Has(schema.Array|schema.String|schema.Integer) {
		last.state(reading)
	} else if last != nil {
		reading = r.pack.read(at, nil) // a wildcard reaches objects and flags too
	}
	for _, rule := range r.rules {
		rule.qualify(reading, at, r.pack)
	}
	return reading
}
