package engine

import (
	"slices"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// refuseHalves holds a call that could be mended only in part: a line whose column came from the same
// record, in a base that is not known. The note on a half-mended call would pass it off as right.
func (c *call) refuseHalves() {
	for _, f := range c.faults {
		if f.kind != Mismatch || f.origin == nil || !decimal.Is(f.text) || f.node.Parent().Kind() != jsontree.Object {
			continue
		}
		for n := range f.node.Parent().Children() {
			if n.Index() > maxMarks {
				break
			}
			if n != f.node && c.unknownCompanion(n, f) {
				f.kind, f.reason = Unfixable, f.reason+", and the convention of "+n.Path()+", which came with it, is not known"
				break
			}
		}
	}
}

// unknownCompanion reports whether n is on f's dimension, was copied from the same record, and has an end that says nothing.
func (c *call) unknownCompanion(n jsontree.Node, f *fault) bool {
	if !decimal.Is(n.Text()) || sameValue(n.Text(), f.text) || slices.ContainsFunc(c.faults, func(other *fault) bool { return other.node == n && other.kind != Undisclosed }) {
		return false
	}
	want := c.tool.ReadArgument(n, c.tool.Input().At(n))
	if want == nil || want.Dimension != f.want.Dimension || want.Tier == manifests.Unknown || want.Sentinel(n.Text()) {
		return false
	}
	origins, _ := c.origins(n.Text(), want)
	return slices.ContainsFunc(origins, func(o *origin) bool {
		return o.result == f.origin.result && o.node.Parent() == f.origin.node.Parent() && o.basis == manifests.Natural &&
			(len(want.Conventions) == 0 || len(o.held) == 0)
	})
}

// settleDoubts decides about values that may be copies or conversions. They are copies only if
// another value from the same result surely is one: an agent converts all of a list or none.
func (c *call) settleDoubts() {
	type seam struct {
		source    *result
		dimension *convention.Dimension
		from, to  string
	}
	sure := map[seam]bool{}
	for _, f := range c.faults {
		if !f.doubted && f.kind == Mismatch && f.origin != nil {
			sure[seam{f.origin.result, f.want.Dimension, f.from, f.to}] = true
		}
	}
	c.faults = slices.DeleteFunc(c.faults, func(f *fault) bool {
		return f.doubted && !sure[seam{f.origin.result, f.want.Dimension, f.from, f.to}]
	})
}
