package config

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"
)

// node is a value in a file. The zero value is an absent one. Where a method takes what, that is
// the subject of its error: "what must be text".
type node struct {
	*yaml.Node
	file string
}

// Error is something wrong at a place in a config.
type Error struct {
	Place  string // file:line:column
	Server string // if it concerns one
	Cause  error
}

func (e *Error) Error() string {
	if e.Server == "" {
		return fmt.Sprintf("%s: %v", e.Place, e.Cause)
	}
	return fmt.Sprintf("%s: server %q: %v", e.Place, e.Server, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

type member struct {
	name       string
	key, value node
}

type object []member

func (n node) place() string { return fmt.Sprintf("%s:%d:%d", n.file, n.Line, n.Column) }

func (n node) errorf(format string, args ...any) error {
	return &Error{Place: n.place(), Cause: fmt.Errorf(format, args...)}
}

func (n node) present() bool { return n.Node != nil && n.ShortTag() != "!!null" }

// hasAnchor reports whether the value, or one within it, is there for others to refer to.
func (n node) hasAnchor() bool {
	return n.Anchor != "" || slices.ContainsFunc(n.Content, func(c *yaml.Node) bool { return node{c, n.file}.hasAnchor() })
}

func (n node) child(c *yaml.Node) node {
	if c.Kind == yaml.AliasNode {
		c = c.Alias
	}
	return node{c, n.file}
}

// text returns a scalar as it is written, so that 0713 and 1.10 keep their zeros.
func (n node) text(what string) (string, error) {
	if !n.present() {
		return "", nil
	}
	if n.Kind != yaml.ScalarNode {
		return "", n.errorf("%s must be text", what)
	}
	return n.Value, nil
}

func (n node) flag(what string) (bool, error) {
	var b bool
	if n.present() && n.Decode(&b) != nil {
		return false, n.errorf("%s must be true or false", what)
	}
	return b, nil
}

func (n node) items(what string) ([]node, error) {
	if !n.present() {
		return nil, nil
	}
	if n.Kind != yaml.SequenceNode {
		return nil, n.errorf("%s must be a list", what)
	}
	var items []node
	for _, c := range n.Content {
		items = append(items, n.child(c))
	}
	return items, nil
}

func (n node) texts(what string) ([]string, error) {
	items, err := n.items(what)
	var texts []string
	for _, item := range items {
		if item.Kind != yaml.ScalarNode {
			return nil, item.errorf("each of %s must be text", what)
		}
		texts = append(texts, item.Value)
	}
	return texts, err
}

// members returns the members of an object in order, and then those that YAML's << merges in.
func (n node) members(what string) (object, error) {
	if !n.present() {
		return nil, nil
	}
	return n.merge(what, map[*yaml.Node]bool{})
}

func (n node) merge(what string, seen map[*yaml.Node]bool) (object, error) {
	if n.Kind != yaml.MappingNode {
		return nil, n.errorf("%s must be an object", what)
	}
	if seen[n.Node] {
		return nil, nil
	}
	seen[n.Node] = true
	var members object
	var sources []node
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := n.child(pair[0]), n.child(pair[1])
		if key.ShortTag() != "!!merge" {
			members = append(members, member{key.Value, key, value})
		} else if list, err := value.items(""); err == nil {
			sources = append(sources, list...)
		} else {
			sources = append(sources, value)
		}
	}
	for _, source := range sources {
		more, err := source.merge("what << merges", seen)
		if err != nil {
			return nil, err
		}
		own := members.names()
		members = append(members, slices.DeleteFunc(more, func(m member) bool { return slices.Contains(own, m.name) })...)
	}
	return members, nil
}

// object is like members, but refuses a key that is given twice.
func (n node) object(what string) (object, error) {
	members, err := n.members(what)
	seen := map[string]bool{}
	for _, m := range members {
		if seen[m.name] {
			return nil, m.key.errorf("the key %q is given twice", m.name)
		}
		seen[m.name] = true
	}
	return members, err
}

// checkKeys refuses a key that is given twice, at any depth. The decoder's own check takes
// quadratic time.
func (n node) checkKeys() error {
	if n.Kind == yaml.MappingNode {
		if _, err := n.object(""); err != nil {
			return err
		}
	}
	for _, c := range n.Content {
		if err := (node{c, n.file}).checkKeys(); err != nil {
			return err
		}
	}
	return nil
}

func (o object) get(name string) node {
	for _, m := range o {
		if m.name == name {
			return m.value
		}
	}
	return node{}
}

// at returns the value that keys lead to, through objects.
func (o object) at(keys []string) node {
	for _, key := range keys[:len(keys)-1] {
		o, _ = o.get(key).members("")
	}
	return o.get(keys[len(keys)-1])
}

func (o object) names() []string {
	names := make([]string, len(o))
	for i, m := range o {
		names[i] = m.name
	}
	return names
}
