package schema

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"bulla/internal/parse/jsontree"
)

// Validator holds a value to every keyword of a schema, which a Shape does not, and costs far more.
// It is safe for concurrent use. A nil Validator allows everything.
type Validator struct {
	compiled *jsonschema.Schema
	shape    *Shape
}

// Breach is one place where a value breaks its schema.
type Breach struct {
	Node   jsontree.Node
	Reason string
}

// NewValidator returns nil for a schema that is not valid, or that refers to another. It loads nothing.
func NewValidator(root jsontree.Node, shape *Shape) *Validator {
	const name = "urn:bulla:input"
	if !root.Valid() {
		return nil
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.AssertFormat()
	compiler.UseRegexpEngine(lenientPattern)
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(root.Raw()))
	if err != nil || compiler.AddResource(name, document) != nil {
		return nil
	}
	compiled, err := compiler.Compile(name)
	if err != nil {
		return nil
	}
	return &Validator{compiled, shape}
}

// lenientPattern takes a pattern that RE2 cannot compile to constrain nothing.
func lenientPattern(pattern string) (jsonschema.Regexp, error) {
	if compiled, err := regexp.Compile(pattern); err == nil {
		return compiled, nil
	}
	return regexp.MustCompile(""), nil
}

// Breaches leaves out values that are their schema's default, and a null where it says "nullable".
func (v *Validator) Breaches(root jsontree.Node) []Breach {
	if v == nil {
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(root.Raw()))
	var fault *jsonschema.ValidationError
	if err != nil || !errors.As(v.compiled.Validate(value), &fault) {
		return nil
	}
	f := faults{v.shape, root, message.NewPrinter(language.English), map[place]jsontree.Node{}}
	return f.breaches(fault)
}

// faults reads the errors of one validation.
type faults struct {
	shape   *Shape
	root    jsontree.Node
	english *message.Printer
	nodes   map[place]jsontree.Node
}

type place struct {
	parent jsontree.Node
	step   string
}

func (f faults) breaches(fault *jsonschema.ValidationError) []Breach {
	n, shape := f.find(fault.InstanceLocation)
	_, mistyped := fault.ErrorKind.(*kind.Type)
	if shape.IsDefault(n) || mistyped && n.Kind() == jsontree.Null && shape.Types != Any && shape.Types.Has(Null) {
		return nil
	}
	if len(fault.Causes) == 0 {
		return []Breach{{n, fault.ErrorKind.LocalizedString(f.english)}}
	}
	var causes [][]Breach
	for _, cause := range fault.Causes {
		causes = append(causes, f.breaches(cause))
	}
	switch fault.ErrorKind.(type) {
	case *kind.AnyOf, *kind.OneOf: // the nearest branch is likeliest to be the one that was meant
		return slices.MinFunc(causes, func(a, b []Breach) int { return len(a) - len(b) })
	}
	return slices.Concat(causes...)
}

// find follows the steps to a value, but not into a default.
func (f faults) find(steps []string) (jsontree.Node, *Shape) {
	n, shape := f.root, f.shape
	for _, step := range steps {
		child := f.child(n, step)
		if !child.Valid() {
			break
		}
		if n, shape = child, shape.Child(child); shape.IsDefault(n) {
			break
		}
	}
	return n, shape
}

// child lists a parent's children once, so that many faults in one long list stay cheap.
func (f faults) child(parent jsontree.Node, step string) jsontree.Node {
	if !f.nodes[place{parent, step}].Valid() {
		for n := range parent.Children() {
			own := n.Key()
			if parent.Kind() == jsontree.Array {
				own = strconv.Itoa(n.Index())
			}
			f.nodes[place{parent, own}] = n
		}
	}
	return f.nodes[place{parent, step}]
}
