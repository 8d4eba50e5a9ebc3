package method

import (
	_ "embed"

	"gonum.org/v1/gonum/floats"

	"bulla/babel/internal/instance"
)

// weightsFile is what `babel tune` writes. It is all that the tuned methods have learnt of the
// executor, and it is good for no other.
//
//go:embed weights.json
var weightsFile []byte

// Tuning is the form of that file.
type Tuning struct {
	Version int                `json:"version"`
	Methods map[string]Weighed `json:"methods"`
}

// Weighed holds the two sets of weights of one method.
type Weighed struct {
	Severity Weights `json:"severity"` // for whole cycles, on which mismatches mostly cancel
	Blame    Weights `json:"blame"`    // for one edge alone, which has nothing to cancel it
}

// Weights says how much a mismatch in each field counts. A field that is absent is left out.
type Weights map[instance.Field]float64

// Even counts every field once.
func Even() Weights {
	w := Weights{}
	for _, f := range instance.Fields {
		w[f] = 1
	}
	return w
}

// Parts holds what each field adds to a method's score on each edge, before it is weighed.
type Parts [][len(instance.Fields)]float64

// Tunable is a method whose scores on the paper's instances are sums of weighed parts.
type Tunable struct {
	Name  string
	Parts func(*instance.Instance) Parts
}

func (p Parts) byEdge(w Weights) []float64 {
	var weights [len(instance.Fields)]float64
	for f, weight := range w {
		weights[f.Index()] = weight
	}
	sums := make([]float64, len(p))
	for e := range p {
		sums[e] = floats.Dot(p[e][:], weights[:])
	}
	return sums
}

// Severity answers track A.
func (p Parts) Severity(w Weights) *float64 { return new(floats.Sum(p.byEdge(w))) }

// Edges answers track B.
func (p Parts) Edges(w Weights) []int { return worstFirst(p.byEdge(w)) }
