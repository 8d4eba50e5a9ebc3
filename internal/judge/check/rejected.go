package check

import (
	"cmp"
	"slices"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/rejection"
	"bulla/internal/parse/schema"
)

// refused reports whether the server has rejected the call's arguments, and done nothing.
func (p *Pass) refused() bool { return p.Rejection != nil && p.Rejection.Refuses }

// blames reports whether it did so for a value, or for the list that holds it.
func (p *Pass) blames(n jsontree.Node) bool {
	return p.refused() && (p.Rejection.About(n) != nil || p.Rejection.Naming(n.Member()) != nil)
}

// heed narrows what a field is taken to allow by what the error asks of it, so that the usual checks
// find the fix.
func (p *Pass) heed(a *argument) {
	parts := slices.DeleteFunc(p.Rejection.About(a.node), (*rejection.Part).AsksNothing)
	differs := func(other *rejection.Part) bool { return other.Types != parts[0].Types }
	if len(parts) == 0 || slices.ContainsFunc(parts, differs) || p.Rejection.GoesInto(a.node) {
		return
	}
	asked, shape := parts[0], *a.shape
	// The server's word on a type outranks its schema's.
	if asked.Types != 0 && !(&schema.Shape{Types: asked.Types & shape.Types}).Takes(a.node.Kind(), a.text) {
		shape.Types, shape.Items = asked.Types, nil
		if asked.Types == schema.Array {
			shape.Items = cmp.Or(a.shape.Items, schema.Unknown)
		}
	}
	if shape.Enum == nil && len(asked.Members) > 1 {
		shape.Enum = asked.Members
	}
	a.shape, a.want = &shape, a.want.Corrected(asked.Wanted)
}

// blame marks the proposals that the error is about.
func (p *Pass) blame() {
	if !p.refused() {
		return
	}
	for _, pr := range p.proposals {
		switch {
		case pr.Missing != "":
			pr.Blamed = p.Rejection.Names(pr.Missing)
		case pr.Node != p.Root:
			pr.Blamed = pr.Blamed || p.blames(pr.Node)
		}
	}
	if p.mayHaveBegun() {
		for _, pr := range p.proposals {
			pr.Blamed = pr.Blamed && !pr.Mends()
		}
	}
}

// mayHaveBegun reports whether the tool may have acted before it refused: by what its error tells, or on
// the good items of a list.
func (p *Pass) mayHaveBegun() bool {
	if p.Rejection.Narrates && !p.reads() {
		return true
	}
	if p.Rejection.Validated || p.Tool.ReadOnly {
		return false
	}
	bad, counts := map[jsontree.Node]bool{}, map[jsontree.Node]int{}
	for _, pr := range p.proposals {
		for n := pr.Node; pr.Blamed && n != p.Root; n = n.Parent() {
			if list := n.Parent(); list.Kind() == jsontree.Array && !bad[n] {
				bad[n] = true
				counts[list]++
			}
		}
	}
	for list, count := range counts {
		if count < list.Len() {
			return true
		}
	}
	return false
}
