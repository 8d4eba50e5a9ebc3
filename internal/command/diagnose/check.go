package diagnose

import (
	"cmp"
	"maps"
	"slices"

	"bulla/manifests"
)

// check reports the first name that stands for nothing.
func (c *Composition) check(edges []edge) error {
	known := map[Field]bool{}
	for _, name := range c.toolNames() {
		for _, f := range c.tools[name].Internal {
			known[Field{name, f.text}] = true
		}
		for _, f := range c.tools[name].Observable {
			if !known[Field{name, f.text}] {
				return c.errorf(f, "the observable field %q of the tool %q is not in its internal_state", f.text, name)
			}
		}
	}
	for i, e := range edges {
		if e.From.text == "" || e.To.text == "" {
			return c.errorf(cmp.Or(e.From, e.To), `edge %d needs both "from" and "to"`, i+1)
		}
		for _, name := range []word{e.From, e.To} {
			if _, ok := c.tools[name.text]; !ok {
				return c.errorf(name, "unknown tool %q", name.text)
			}
		}
		for _, d := range e.Dimensions {
			for _, end := range [][2]word{{e.From, d.FromField}, {e.To, d.ToField}} {
				if tool, f := end[0].text, end[1]; f.text != "" && !known[Field{tool, f.text}] {
					return c.errorf(f, "unknown field %q: it is not in the internal_state of the tool %q", f.text, tool)
				}
			}
		}
	}
	return nil
}

// onEdges reports whether some edge has a dimension of that name.
func (c *Composition) onEdges(dimension string) bool {
	_, found := slices.BinarySearchFunc(c.rows, dimension, func(r row, name string) int { return cmp.Compare(r.Name.text, name) })
	return found
}

// checkConventions refuses those that the pack does not know, and those that no edge would use.
func (c *Composition) checkConventions(pack *manifests.Pack) error {
	for _, name := range c.toolNames() {
		t := c.tools[name]
		for _, stated := range []map[string]word{t.Conventions, t.Reads, t.Writes} {
			for _, dimension := range slices.Sorted(maps.Keys(stated)) {
				w := stated[dimension]
				d, err := pack.Dimension(dimension)
				if err == nil {
					_, err = d.Convention(w.text)
				}
				if err != nil {
					return c.errorf(w, "the tool %q: %w", name, err)
				}
				if !c.onEdges(dimension) {
					return c.errorf(w, "the tool %q has a convention for %s, but no edge has a dimension of that name", name, dimension)
				}
			}
		}
	}
	return nil
}
