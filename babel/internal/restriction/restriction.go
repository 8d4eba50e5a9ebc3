// Package restriction is the paper's formalism: each edge acts on its fields as I + σP, where σ grows
// with convention distance and P is noise. The paper's ground truth and its structural method
// both use it, which is what makes that truth circular.
package restriction

import (
	"cmp"
	"fmt"
	"math"

	"bulla/babel/internal/instance"
)

// size is the number of fields.
const size = len(instance.Fields)

// sigma is the perturbation for each unit of distance. It puts holonomy in the paper's range, up to about 0.2.
const sigma = 0.015

// Vector holds a value for each field.
type Vector [size]float64

// Norm returns the Euclidean length.
func (v Vector) Norm() float64 { return v.Distance(Vector{}) }

// Distance returns the Euclidean distance to w.
func (v Vector) Distance(w Vector) float64 {
	sum := 0.0
	for i := range v {
		sum += (v[i] - w[i]) * (v[i] - w[i])
	}
	return math.Sqrt(sum)
}

// Maps holds σP for each edge of an instance.
type Maps struct {
	in    *instance.Instance
	noise [][size]Vector
}

// New derives the maps. P depends only on the two tools, so any method can derive them too.
func New(in *instance.Instance) *Maps { return WithDistances(in, in.Distance) }

// WithDistances is New for tools whose conventions are not those of the paper's six dimensions.
func WithDistances(in *instance.Instance, distance func(edge int) int) *Maps {
	m := &Maps{in: in, noise: make([][size]Vector, len(in.Edges))}
	label := func(t instance.Tool) string { return fmt.Sprintf("{%s %v %v}", t.Name, t.Conventions, t.Fields) }
	for i, e := range in.Edges {
		r := instance.Rand("restriction", label(in.Tools[e.From]), label(in.Tools[e.To]))
		scale := cmp.Or(in.Sigma, sigma) * float64(distance(i))
		for _, row := range e.Fields {
			for _, column := range e.Fields {
				m.noise[i][row.Index()][column.Index()] = scale * r.NormFloat64()
			}
		}
	}
	return m
}

// Matrix returns the rows of I + σP for an edge. That of a bridged field is the identity's.
func (m *Maps) Matrix(edge int) [size]Vector {
	rows := m.noise[edge]
	for _, f := range m.in.Edges[edge].Bridged {
		rows[f.Index()] = Vector{}
	}
	for i := range rows {
		rows[i][i]++
	}
	return rows
}

// Frustration is the Frobenius norm of H − I, where H is the product of the maps round a cycle.
func (m *Maps) Frustration(cycle int, bridges instance.Bridges) float64 {
	var columns Vector
	for i := range columns {
		var unit Vector
		unit[i] = 1
		columns[i] = m.Carry(m.in.Cycles[cycle], bridges, unit).Distance(unit)
	}
	return columns.Norm()
}

// Strength returns the Frobenius norm of an edge's perturbation.
func (m *Maps) Strength(edge int) float64 {
	var rows Vector
	for i, row := range m.noise[edge] {
		rows[i] = row.Norm()
	}
	return rows.Norm()
}

// Carry takes v once round a cycle. An edge crossed backwards acts as I − σP, its inverse to first
// order, and a bridged field crosses unchanged.
func (m *Maps) Carry(c instance.Cycle, bridges instance.Bridges, v Vector) Vector {
	for i, e := range c.Edges {
		sign, before := 1.0, v
		if m.in.Edges[e].From != c.Tools[i] {
			sign = -1
		}
		for row := range v {
			if bridges[e].Has(row) {
				continue
			}
			for column, x := range before {
				v[row] += sign * m.noise[e][row][column] * x
			}
		}
	}
	return v
}
