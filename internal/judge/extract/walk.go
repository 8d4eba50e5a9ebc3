package extract

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/schema"
)

// maxSiblings keeps the cost of an object with very many members linear.
const maxSiblings = 64

// walk goes through one of a tool's schemas.
type walk struct {
	*reader
	texts  texts
	result bool
	fields []Field
}

// step is one level of the way from a schema's root to a field.
type step struct {
	key   string // "" for the items of an array
	shape *schema.Shape
}

func (w *walk) visit(way []step, path string) {
	shape := way[len(way)-1].shape
	if path != "" {
		w.declared[shape] = w.place(way, path).readFirst()
		w.keep(way[len(way)-1], path)
	}
	descend := func(key, path string, child *schema.Shape) {
		w.visit(append(slices.Clip(way), step{key, child}), strings.TrimPrefix(path, "."))
	}
	if shape.Items != nil && !w.pack.SkipArrays {
		descend("", path+"[]", shape.Items)
	}
	for _, key := range slices.Sorted(maps.Keys(shape.Properties)) {
		descend(cmp.Or(key, " "), path+"."+key, shape.Properties[key])
	}
	if shape.Others != nil && shape.Others.Types != schema.Any {
		descend("*", path+".*", shape.Others)
	}
}

// keep lists a field. An array of scalars is one field, not two.
func (w *walk) keep(last step, path string) {
	reading := w.declared[last.shape]
	if last.key != "" || last.shape.Properties != nil || w.fields == nil {
		w.fields = append(w.fields, Field{path, w.result, last.shape.Types, reading})
	} else if array := &w.fields[len(w.fields)-1]; array.Tier < Inferred || reading.On != nil {
		array.Reading = reading
	}
}

// place gathers the text along a way. The items of an array take its name and its description.
func (w *walk) place(way []step, path string) *place {
	leaf := way[len(way)-1].shape
	p := &place{reader: w.reader, path: path, result: w.result, shape: leaf, types: w.scalarTypes(leaf)}
	names, descriptions := w.levels(way)
	p.key, p.name, p.parent = names[0], w.pack.Name(names[0]), w.pack.Name(names[1])
	if speechless := names[0] == "*" || p.generic(); speechless && len(descriptions) > 2 {
		descriptions[0] = cmp.Or(descriptions[0], descriptions[1])
	}
	p.description = w.texts.read(w.pack, descriptions[0])
	for _, text := range descriptions[1:] {
		if text != "" {
			p.context = append(p.context, context{w.texts.read(w.pack, text), "schema"})
		}
	}
	p.context = append(p.context, w.context...)
	for _, s := range slices.Backward(way) {
		if s.shape.Properties[p.key] != nil {
			p.siblings = w.siblings(s.shape, p.key)
			break
		}
	}
	return p
}

// scalarTypes leaves out the types under which a shape has fields of its own.
func (w *walk) scalarTypes(s *schema.Shape) schema.Types {
	types := s.Types
	if s.Properties != nil {
		types &^= schema.Object
	}
	switch {
	case s.Items == nil:
	case s.Items.Properties != nil:
		types &^= schema.Array
	case w.pack.SkipArrays:
		types |= s.Items.Types
	}
	return types
}

// levels returns the name and the description of the field, and of each object around it.
func (w *walk) levels(way []step) (names, descriptions []string) {
	text := ""
	for i, s := range slices.Backward(way) {
		text = strings.TrimSpace(s.described() + "\n" + text)
		if s.key == "" && i > 0 {
			continue
		}
		if w.result || i > 0 && way[i-1].shape == unwrapped(w.input) {
			text = cmp.Or(text, w.docs.entry(s.key, w.result))
		}
		names, descriptions, text = append(names, s.key), append(descriptions, text), ""
	}
	return append(names, ""), descriptions
}

func (w *walk) siblings(object *schema.Shape, except string) (all []sibling) {
	if len(object.Properties) > maxSiblings {
		return nil
	}
	for key, shape := range object.Properties {
		if key != except {
			all = append(all, sibling{w.pack.Name(key), w.texts.read(w.pack, cmp.Or(shape.Description, w.docs.entry(key, w.result)))})
		}
	}
	return all
}

// sibling is another field of the same object.
type sibling struct{ name, description *pack.Text }

// described returns a step's description, or else a title that gives something in brackets, such as "Travel (minutes)".
// Other titles are mostly made from the name.
func (s step) described() string {
	if s.shape.Description == "" && strings.Contains(s.shape.Title, "(") {
		return s.shape.Title
	}
	return s.shape.Description
}
