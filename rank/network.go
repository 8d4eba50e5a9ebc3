package rank

import (
	"cmp"
	"slices"
)

// Link carries one field from a tool to another. Its map says what becomes of the meaning of a
// value on the way: a scale of 1/100 if dollars are read as cents, and the identity if the two
// ends agree or a bridge converts between them.
type Link struct {
	From, To string
	Field    string // values travel on only along links of the same Field
	Map      Map
	// Weight is how much the link's mismatch counts in the scores, where holonomy counts 1. Below 1 it
	// says that tools pass most of a misread value on, so that it comes right again. Zero means 1.
	Weight float64
	// Bounded suits a link whose weight is not known. Its mismatch then counts by order of magnitude, up
	// to 1 for a factor of 100 or more, so that none drowns the others. Holonomy still counts in full.
	Bounded bool
}

// Cycle is a cycle of the fundamental basis.
type Cycle struct {
	Steps    []Step // from the link that closed it, which is taken forwards
	Holonomy Map    // the maps of the steps, composed
}

// Step is a link on a cycle.
type Step struct {
	Link     int
	Backward bool
}

// Network keeps the exact holonomy of a changing set of links, on the fundamental cycles of a
// spanning forest. A link is left out of the forest if earlier ones already connect its ends.
// A change costs as much as the branch and the cycles that it touches.
//
// The zero value is empty. A Network is not safe for concurrent use.
type Network struct {
	nodes  map[[2]string]*node // by tool and field
	tools  map[string]int      // numbers them
	links  []*link             // by id; nil once removed
	steps  int                 // of all cycles
	trials int
	meter  meter
}

type node struct {
	id, tool  int
	tree      *tree
	branches  []*link // its links in the forest
	up        *link   // the one towards the root
	depth     int
	potential Map // from the root to here
}

type tree struct{ size int }

type link struct {
	id       int
	from, to *node
	Map
	size
	weighing
	closes *cycle   // nil for a link of the forest
	cycles []*cycle // all that it lies on
}

type cycle struct {
	steps    []step
	holonomy Map
	strain   float64 // its score, as last measured
	slack    float64 // by how much that exceeded the score of its worst link, when repairs were last weighed
	trial    int     // the last trial of bridges that counted it
}

type step struct {
	*link
	backward bool
}

// Add adds a link and returns its id. Ids count up from 0, and are never used again.
func (n *Network) Add(l Link) int {
	added := &link{
		id: len(n.links), from: n.node(l.From, l.Field), to: n.node(l.To, l.Field),
		Map: l.Map, size: sizeOf(l.Map), weighing: weighing{cmp.Or(l.Weight, 1), l.Bounded},
	}
	n.links = append(n.links, added)
	switch {
	case added.from.tree == added.to.tree:
		n.close(added)
	case added.from.tree.size < added.to.tree.size:
		n.graft(added, added.from)
	default:
		n.graft(added, added.to)
	}
	return added.id
}

// SetMap changes the map of a link, which must be there. The identity makes it a bridge.
func (n *Network) SetMap(id int, m Map) {
	l := n.links[id]
	l.Map, l.size = m, sizeOf(m)
	if l.closes == nil {
		n.hang(l.lower(), l, l.from.tree)
	}
	for _, c := range l.cycles {
		n.measure(c)
	}
}

// Remove removes a link, which must be there.
func (n *Network) Remove(id int) {
	l := n.links[id]
	n.links[id] = nil
	if l.closes != nil {
		n.open(l)
		return
	}
	var chords []*link
	for _, c := range l.cycles {
		chords = append(chords, c.steps[0].link)
	}
	for _, chord := range chords {
		n.open(chord)
	}
	l.from.branches = without(l.from.branches, l)
	l.to.branches = without(l.to.branches, l)
	loose := new(tree)
	n.hang(l.lower(), nil, loose)

	// Each of the chords spans the cut. The earliest mends it, and the others close new cycles.
	slices.SortFunc(chords, func(a, b *link) int { return a.id - b.id })
	for i, chord := range chords {
		switch {
		case i > 0:
			n.close(chord)
		case chord.from.tree == loose:
			n.graft(chord, chord.from)
		default:
			n.graft(chord, chord.to)
		}
	}
}

// Cycles returns the basis, in the order of the links that closed it.
func (n *Network) Cycles() []Cycle {
	var all []Cycle
	for _, l := range n.links {
		if l == nil || l.closes == nil {
			continue
		}
		c := Cycle{Steps: make([]Step, len(l.closes.steps)), Holonomy: l.closes.holonomy}
		for i, s := range l.closes.steps {
			c.Steps[i] = Step{s.id, s.backward}
		}
		all = append(all, c)
	}
	return all
}

// Steps returns the sum of the lengths of the cycles. Memory grows with it, and it may grow with
// the square of the links.
func (n *Network) Steps() int { return n.steps }

func (n *Network) node(tool, field string) *node {
	key := [2]string{tool, field}
	if n.nodes == nil {
		n.nodes, n.tools = map[[2]string]*node{}, map[string]int{}
	}
	if _, known := n.tools[tool]; !known {
		n.tools[tool] = len(n.tools)
	}
	if n.nodes[key] == nil {
		n.nodes[key] = &node{id: len(n.nodes), tool: n.tools[tool], tree: &tree{size: 1}}
	}
	return n.nodes[key]
}

// hang puts v, and all that lies beyond it, into a tree below the link up, or at the root if that is nil.
func (n *Network) hang(v *node, up *link, t *tree) {
	v.tree.size--
	t.size++
	v.tree, v.up, v.depth, v.potential = t, up, 0, Map{}
	if up != nil {
		parent, down := up.other(v), up.Map
		if up.from == v {
			down = down.Inverse()
		}
		v.depth, v.potential = parent.depth+1, n.meter.compose(parent.potential, down)
	}
	for _, l := range v.branches {
		if l != up {
			n.hang(l.other(v), l, t)
		}
	}
}

func (l *link) other(v *node) *node {
	if l.from == v {
		return l.to
	}
	return l.from
}

// lower returns the end of a link of the forest that is further from the root.
func (l *link) lower() *node {
	if l.from.up == l {
		return l.from
	}
	return l.to
}

// graft takes the link into the forest, and hangs the tree of one end below the other end.
func (n *Network) graft(l *link, end *node) {
	l.from.branches = append(l.from.branches, l)
	l.to.branches = append(l.to.branches, l)
	n.hang(end, l, l.other(end).tree)
}

// close makes the cycle of a link whose ends the forest connects.
func (n *Network) close(l *link) {
	ascent, descent := []step{{link: l}}, []step(nil)
	for a, b := l.to, l.from; a != b; {
		if a.depth >= b.depth {
			ascent = append(ascent, step{a.up, a.up.to == a})
			a = a.up.other(a)
		} else {
			descent = append(descent, step{b.up, b.up.from == b})
			b = b.up.other(b)
		}
	}
	slices.Reverse(descent)
	l.closes = &cycle{steps: slices.Concat(ascent, descent)}
	n.steps += len(l.closes.steps)
	for _, s := range l.closes.steps {
		s.cycles = append(s.cycles, l.closes)
	}
	n.measure(l.closes)
}

// open undoes close.
func (n *Network) open(l *link) {
	n.steps -= len(l.closes.steps)
	for _, s := range l.closes.steps {
		s.cycles = without(s.cycles, l.closes)
	}
	l.closes = nil
}

// measure takes two compositions however long the cycle is, since the potentials hold the rest.
func (n *Network) measure(c *cycle) {
	chord := c.steps[0]
	c.holonomy = n.meter.compose(n.meter.compose(chord.Map, chord.to.potential.Inverse()), chord.from.potential)
	c.strain = c.score()
}

// without removes an element that s holds, and does not keep the order.
func without[T comparable](s []T, element T) []T {
	s[slices.Index(s, element)] = s[len(s)-1]
	return s[:len(s)-1]
}
