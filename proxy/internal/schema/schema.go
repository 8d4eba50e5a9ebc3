// Package schema makes the few changes to a tool's JSON Schemas that the proxy needs.
// Whatever it need not change keeps its bytes.
package schema

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"bulla/proxy/internal/wire"
)

// ForObject returns a schema in the form that clients insist on at the root: of type object, with
// an object for each property and a list of names as required. It reports false if the schema is for something else.
func ForObject(text []byte) ([]byte, bool) {
	original := wire.ParseObject(text)
	o := original
	kind := o.Get("type")
	if text != nil && !wire.IsObject(text) || wire.IsString(kind) && wire.Text(kind) != "object" {
		return nil, false
	}
	if !wire.IsString(kind) {
		o = o.WithText("type", "object")
	}
	notName := func(value []byte) bool { return !wire.IsString(value) }
	if required := o.Get("required"); !wire.IsArray(required) || slices.ContainsFunc(wire.Elements(required), notName) {
		o = o.Without("required")
	}
	if !wire.IsObject(o.Get("properties")) {
		o = o.Without("properties")
	}
	properties := wire.ParseObject(o.Get("properties"))
	if slices.ContainsFunc(properties, func(m wire.Member) bool { return !wire.IsObject(m.Value) }) {
		for i, m := range properties {
			if string(m.Value) == "false" {
				properties[i].Value = []byte(`{"not":{}}`)
			} else if !wire.IsObject(m.Value) {
				properties[i].Value = []byte("{}")
			}
		}
		o = o.With("properties", properties.JSON())
	}
	if slices.EqualFunc(o, original, func(a, b wire.Member) bool { return slices.Equal(a.Value, b.Value) }) {
		return text, true
	}
	return o.JSON(), true
}

// OnlyType returns a schema that says no more than the type of the given one.
func OnlyType(text []byte) []byte { return wire.Object{}.With("type", wire.Get(text, "type")).JSON() }

// Compile returns why a client could not compile a schema, in either draft that clients assume.
// It loads nothing from outside the schema, and passes a very large one unread.
func Compile(text []byte) error {
	const largest = 256 << 10
	if len(text) > largest {
		return nil // The time that it takes grows with the square of the size.
	}
	key := sha256.Sum256(text)
	if err, known := verdicts.Get(key); known {
		return err
	}
	compiling <- struct{}{}
	defer func() { <-compiling }()
	err := compile(text)
	verdicts.Add(key, err)
	return err
}

// Compiling takes a hundred times a schema's size in memory, so few are compiled at once, and none
// again when its list is read anew.
var (
	compiling   = make(chan struct{}, 2)
	verdicts, _ = lru.New[[sha256.Size]byte, error](4096) // It fails only on a size below 1.
)

func compile(text []byte) (err error) {
	const name = "urn:schema"
	var document any
	if err := json.Unmarshal(text, &document); err != nil {
		return err
	}
	for _, draft := range []*jsonschema.Draft{jsonschema.Draft7, jsonschema.Draft2020} {
		c := jsonschema.NewCompiler()
		c.DefaultDraft(draft)
		c.UseLoader(jsonschema.SchemeURLLoader{})
		c.UseRegexpEngine(javaScriptPattern)
		if err = c.AddResource(name, document); err == nil {
			_, err = c.Compile(name)
		}
		if err == nil {
			break
		}
	}
	return err
}

var anything = regexp.MustCompile("")

// javaScriptPattern gives a pattern the benefit of the doubt, since Go's syntax lacks lookaheads.
func javaScriptPattern(pattern string) (jsonschema.Regexp, error) {
	if strings.Contains(pattern, "(?P<") {
		return nil, errors.New("only Python names a group so")
	}
	return anything, nil
}
