// Package diagnose examines a composition that is written out: its tools, the fields that each
// hides, the edges between them, and, where they are known, conventions and maps.
package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v4"

	"bulla/internal/client/config"
)

// Composition is a file that has been read and checked.
type Composition struct {
	path, name string
	tools      map[string]tool
	weights    map[string]word
	rows       []row // sorted, so that no result depends on the order of the file
}

// row is one dimension of one edge.
type row struct {
	from, to string
	dimension
}

// The types below are the format. Their names appear in the decoder's messages.
type (
	composition struct {
		Name        string
		Description string
		Tools       map[string]tool
		Edges       []edge
		Weights     map[string]word // by dimension
	}
	tool struct {
		Description string
		Internal    []word `yaml:"internal_state"`
		Observable  []word `yaml:"observable_schema"`
		// Conventions are by dimension. Reads and Writes override them one way.
		Conventions, Reads, Writes map[string]word
	}
	edge struct {
		From, To    word
		Description string
		Dimensions  []dimension
	}
	dimension struct {
		Name        word
		Description string
		FromField   word `yaml:"from_field"`
		ToField     word `yaml:"to_field"`
		Map         *affine
		Bridged     bool
	}
	affine struct{ Scale, Offset word }
)

// word is a scalar as it is written, with its line.
type word struct {
	text string
	line int
}

func (w *word) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind != yaml.ScalarNode {
		return errors.New("expected a name or a number, not a list or an object")
	}
	*w = word{n.Value, n.Line}
	return nil
}

// Read reads YAML or JSON. The composition is the whole document, or its "composition" member.
func Read(path string) (*Composition, error) {
	root, err := config.Document(path)
	if err != nil {
		return nil, err
	}
	if root.Kind != yaml.MappingNode {
		return nil, fmt.Errorf(`%s: expected an object with "tools" and "edges"`, path)
	}
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value == "composition" {
			root = pair[1]
		}
	}
	var file composition
	if err := root.Load(&file, yaml.WithKnownFields(), yaml.WithUniqueKeys(false)); err != nil {
		return nil, explain(path, err)
	}
	if len(file.Tools) == 0 {
		return nil, fmt.Errorf(`%s: there are no "tools"`, path)
	}
	c := &Composition{path: path, name: file.Name, tools: file.Tools, weights: file.Weights}
	if err := c.check(file.Edges); err != nil {
		return nil, err
	}
	for _, e := range file.Edges {
		for _, d := range e.Dimensions {
			c.rows = append(c.rows, row{e.From.text, e.To.text, d})
		}
	}
	slices.SortFunc(c.rows, func(a, b row) int { return slices.Compare(a.key(), b.key()) })
	return c, nil
}

func (r row) key() []string {
	m := cmp.Or(r.Map, new(affine))
	return []string{r.Name.text, r.from, r.to, r.FromField.text, r.ToField.text, m.Scale.text, m.Offset.text, fmt.Sprint(r.Bridged)}
}

// explain turns the decoder's talk of Go types into talk of the file.
func explain(path string, err error) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return fmt.Errorf("%s: %w", path, err)
	}
	message := fault.Message
	for _, w := range []struct{ pattern, plain string }{
		{`^field (.*) not found in type diagnose\.(\w+)$`, `unknown key "$1" in this $2`},
		{`^cannot construct .* into \[\].*`, "expected a list"},
		{`^cannot construct .* into (map\[|diagnose\.).*`, "expected an object"},
		{`^cannot construct .* into string`, "expected text"},
		{`^cannot construct .* into bool`, "expected true or false"},
	} {
		message = regexp.MustCompile(w.pattern).ReplaceAllString(message, w.plain)
	}
	return fmt.Errorf("%s:%d: %s", path, fault.Mark.Line, message)
}

func (c *Composition) errorf(at word, format string, args ...any) error {
	place := c.path
	if at.line > 0 {
		place = fmt.Sprint(c.path, ":", at.line)
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

func (c *Composition) toolNames() []string { return slices.Sorted(maps.Keys(c.tools)) }
