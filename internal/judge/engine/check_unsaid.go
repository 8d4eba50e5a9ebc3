package engine

import (
	"slices"

	"bulla/internal/parse/decimal"
	"bulla/manifests"
)

// checkUnsaid notes a value that another server's result hands to a field which says nothing.
func (c *call) checkUnsaid(a argument) *fault {
	if a.shape.Enum != nil || a.want.Zone != nil && !decimal.Is(a.text) || !c.mayCrossUnsaid(a) {
		return nil
	}
	o, _ := c.trace(a, false)
	switch {
	case o == nil || o.server == c.server || slices.ContainsFunc(o.held, a.want.Usual):
		return nil
	case len(o.held) == 1 || len(o.held) > 1 && o.stated:
		return undisclosed(a, o.held[0].Name(), "", o)
	}
	// Both ends are silent. An offset that is no line, column or page is often opaque.
	opaque := a.want.Dimension.Name() == idOffset && o.reading.Measure() == ""
	if len(o.held) == 0 && (!decimal.Is(a.text) || o.reading.Tier == manifests.Unknown || opaque || !a.want.Bare()) {
		return nil
	}
	return undisclosed(a, "", "", o)
}

// mayCrossUnsaid reports whether the field plainly says nothing, and another server may have given its value.
func (c *call) mayCrossUnsaid(a argument) bool {
	return a.want.Terse && (a.want.Tier != manifests.Unknown || a.want.Dimension.RecogniseSize(a.text) != nil) &&
		c.memory.elsewhere(a.text, c.server, c.now)
}

// unsaidSource notes a value that fits the field, but came from a server that does not say what it gives.
func (c *call) unsaidSource(a argument, o *origin) *fault {
	if o.server == c.server || !o.reading.Terse || a.want.Convention() == "unbounded" {
		return nil
	}
	return undisclosed(a, "", a.want.Convention(), o)
}

func (c *call) checkUnsaidPath(a argument) *fault {
	if !c.mayCrossUnsaid(a) {
		return nil
	}
	held := a.want.Dimension.Recognise(a.text)[0].Name()
	if o, _ := c.trace(a, false); o != nil && o.server != c.server && held != repoRelative && held != "url" {
		return undisclosed(a, held, "", o)
	}
	return nil
}
