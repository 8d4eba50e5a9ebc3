package instance

import (
	"errors"
	"fmt"
	"slices"
)

// Beyond returns the other end of the edge, and whether the tool is one of its ends.
func (e Edge) Beyond(tool int) (other int, touches bool) {
	return e.From + e.To - tool, e.From == tool || e.To == tool
}

// FindCycles sets Cycles to the fundamental cycles of the tree that the earliest edges span.
// It is an error if the graph is not connected, or has no cycle.
func (in *Instance) FindCycles() error {
	part := make([]int, len(in.Tools)) // by tool: which piece of the forest it is in
	for i := range part {
		part[i] = i
	}
	var chords []int
	branches := make([][]int, len(in.Tools))
	for i, e := range in.Edges {
		kept, joined := part[e.From], part[e.To]
		if kept == joined {
			chords = append(chords, i)
			continue
		}
		branches[e.From], branches[e.To] = append(branches[e.From], i), append(branches[e.To], i)
		for tool := range part {
			if part[tool] == joined {
				part[tool] = kept
			}
		}
	}
	if apart := slices.IndexFunc(part, func(p int) bool { return p != part[0] }); apart >= 0 {
		return fmt.Errorf("no edges lead from the tool %q to %q", in.Tools[0].Name, in.Tools[apart].Name)
	}
	if len(chords) == 0 {
		return errors.New("its edges form no cycle, and error is measured round cycles")
	}
	in.Cycles = nil
	for _, chord := range chords {
		c, _ := in.path(branches, in.Edges[chord].To, in.Edges[chord].From, chord)
		in.Cycles = append(in.Cycles, Cycle{c.Tools, append(c.Edges, chord)})
	}
	return nil
}

// path searches the tree outwards from end, away from the edge that led there, and returns the way from start to end.
func (in *Instance) path(branches [][]int, end, start, came int) (c Cycle, found bool) {
	if end == start {
		return Cycle{Tools: []int{start}}, true
	}
	for _, e := range branches[end] {
		if e == came {
			continue
		}
		before, _ := in.Edges[e].Beyond(end)
		if c, found := in.path(branches, before, start, e); found {
			return Cycle{append(c.Tools, end), append(c.Edges, e)}, true
		}
	}
	return c, false
}
