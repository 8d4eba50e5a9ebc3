package schema

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/proxy/internal/wire"
)

// Allow returns a schema that accepts whatever the given one does, with or without one more
// property of this name at the root. Where it cannot tell how, it returns one that keeps only the type.
func Allow(text []byte, name string) []byte {
	w := widener{root: text, name: name, seen: map[string]bool{}, understood: true, declare: true}
	w.visit(nil)
	if !w.understood {
		return OnlyType(text)
	}
	return w.root
}

// Open is like Allow, but returns a schema as it is if that accepts the property already, or is nil.
// It reports false where it cannot tell how.
func Open(text []byte, name string) ([]byte, bool) {
	if text == nil {
		return nil, true
	}
	w := widener{root: text, name: name, seen: map[string]bool{}, understood: true}
	w.visit(nil)
	return w.root, w.understood
}

// maxVisits bounds the work, since each change copies the schema.
const maxVisits, maxCopied = 500, 32 << 20

// widener visits the subschemas that apply to the root value itself.
type widener struct {
	root       []byte
	name       string
	seen       map[string]bool
	understood bool
	declare    bool // name the property at the root, even if nothing forbids it
}

func (w *widener) visit(path []string) {
	key := strings.Join(path, "\x00")
	if w.seen[key] || !w.understood {
		return
	}
	w.seen[key] = true
	text := at(w.root, path)
	o := wire.ParseObject(text)
	if text == nil || len(w.seen) > min(maxVisits, 1+maxCopied/len(w.root)) || !w.canWiden(o, len(path) == 0) {
		w.understood = false
		return
	}
	if widened, changed := w.widen(o, len(path) == 0); changed {
		w.root = replace(w.root, path, widened.JSON())
	}
	for _, m := range o {
		below := func(more ...string) { w.visit(slices.Concat(path, []string{string(m.Name)}, more)) }
		switch string(m.Name) {
		case "$ref":
			w.follow(wire.Text(m.Value))
		case "if", "then", "else", "not":
			below()
		case "allOf", "anyOf", "oneOf":
			for i := range wire.Elements(m.Value) {
				below(strconv.Itoa(i))
			}
		case "dependentSchemas", "dependencies":
			for _, dependent := range wire.ParseObject(m.Value) {
				below(string(dependent.Name))
			}
		}
	}
}

// canWiden is false for the keywords whose verdict one more property changes in ways not undone here.
func (w *widener) canWiden(o wire.Object, isRoot bool) bool {
	for _, m := range o {
		switch string(m.Name) {
		case "const", "enum", "maxProperties", "$dynamicRef", "$recursiveRef":
			return false
		case "$id", "minProperties":
			if !isRoot {
				return false
			}
		case "properties":
			if wire.Get(m.Value, w.name) != nil {
				return false
			}
		case "patternProperties":
			for _, pattern := range wire.ParseObject(m.Value) {
				if matched, err := regexp.MatchString(string(pattern.Name), w.name); matched || err != nil {
					return false
				}
			}
		}
	}
	return true
}

func (w *widener) widen(o wire.Object, isRoot bool) (widened wire.Object, changed bool) {
	if names := o.Get("propertyNames"); names != nil {
		ours := wire.Object{}.WithText("const", w.name).JSON()
		o, changed = o.With("propertyNames", wire.Object{}.With("anyOf", wire.Array(names, ours)).JSON()), true
	}
	if isRoot && w.declare || restricts(o.Get("additionalProperties")) || restricts(o.Get("unevaluatedProperties")) {
		o, changed = o.With("properties", wire.ParseObject(o.Get("properties")).With(w.name, []byte("{}")).JSON()), true
	}
	return o, changed
}

func restricts(schema []byte) bool {
	return schema != nil && !wire.IsTrue(schema) && string(schema) != "{}"
}

// follow visits the target of a JSON Pointer into this schema. Nothing else is ever loaded.
func (w *widener) follow(ref string) {
	pointer, err := url.PathUnescape(ref)
	if err != nil || pointer != "#" && !strings.HasPrefix(pointer, "#/") {
		w.understood = false
		return
	}
	w.visit(slices.Collect(jsontext.Pointer(pointer[1:]).Tokens()))
}

func at(text []byte, path []string) []byte {
	for _, step := range path {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(wire.Elements(text)) {
			text = wire.Elements(text)[i]
		} else {
			text = wire.Get(text, step)
		}
	}
	return text
}

// replace puts a value at a path that exists.
func replace(text []byte, path []string, value []byte) []byte {
	if len(path) == 0 {
		return value
	}
	value = replace(at(text, path[:1]), path[1:], value)
	if elements := wire.Elements(text); elements != nil {
		i, _ := strconv.Atoi(path[0]) // The path exists.
		elements[i] = value
		return wire.Array(elements...)
	}
	return wire.ParseObject(text).With(path[0], value).JSON()
}
