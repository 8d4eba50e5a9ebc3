package generate

import (
	"fmt"

	"bulla/babel/internal/instance"
)

// Triangles returns the three-tool cycles of section 6.2. In each of the 12 controlled ones, one tool
// differs from the other two on one dimension. In the 100 random ones, all choose freely.
func Triangles(seed uint64) (controlled, random []*instance.Instance) {
	base := instance.Usual()
	for dimension, choices := range instance.Choices {
		for _, choice := range choices[1:3] {
			odd := base
			odd.Set(dimension, choice)
			controlled = append(controlled, triangle(fmt.Sprintf("controlled-%03d", len(controlled)), base, odd, base))
		}
	}
	for i := range 100 {
		id := fmt.Sprintf("random-%03d", i)
		r := source("triangle", seed, id)
		random = append(random, triangle(id, redraw(r, base, 1), redraw(r, base, 1), redraw(r, base, 1)))
	}
	return controlled, random
}

// triangle joins three tools that share every field.
func triangle(id string, a, b, c instance.Bundle) *instance.Instance {
	in := &instance.Instance{ID: id, Cycles: []instance.Cycle{{Tools: []int{0, 1, 2}, Edges: []int{0, 1, 2}}}}
	for i, conventions := range []instance.Bundle{a, b, c} {
		in.Tools = append(in.Tools, instance.Tool{Name: fmt.Sprint("tool_", i+1), Conventions: conventions, Fields: instance.Fields[:]})
		in.Edges = append(in.Edges, instance.Edge{From: i, To: (i + 1) % 3, Fields: instance.Fields[:]})
	}
	return in
}

// Complex returns n compositions of the synthetic family that are all of one size, as in section 6.3.
func Complex(seed uint64, tools, n int) []*instance.Instance {
	f := synthetic
	f.name, f.sizes = fmt.Sprint("complex_", tools), []int{tools}
	return f.sample(seed, "validation", n)
}
