package method

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"bulla/babel/internal/instance"
	"bulla/manifests"
	"bulla/rank"
)

// Bulla makes the product's method, and the rivals that borrow from it. The maps are those of the
// default pack, and every score and repair of bulla's own is rank's.
type Bulla struct {
	writers
	tuning Tuning
}

// Load reads the pack and the weights.
func Load() (*Bulla, error) {
	pack, err := manifests.Load()
	if err != nil {
		return nil, err
	}
	b := &Bulla{writers: writers{}}
	for _, f := range instance.Fields {
		dimension, err := pack.Dimension(f.Dimension())
		if err != nil {
			return nil, err
		}
		choices := instance.Choices[f.Index()]
		for _, c := range choices {
			scale, offset, err := dimension.Affine(choices[0], c)
			if err == nil {
				b.writers[notation{f, c}], err = rank.NewMap(scale, offset)
			}
			if err != nil {
				return nil, fmt.Errorf("%s in %s: %w", f, c, err)
			}
		}
	}
	return b, json.Unmarshal(weightsFile, &b.tuning)
}

// The names of the methods that other packages single out.
const (
	Tuned   = "bulla"
	Untuned = "bulla_untuned"
	fitted  = "fitted_distance"
)

// All returns every built-in method: the paper's, the rivals, and bulla's two.
func (b *Bulla) All() []Method {
	ours := b.tuning.Methods[Tuned]
	return append(Baselines(),
		summed(fitted, counts, b.tuning.Methods[fitted]),
		summed("plain_size", b.sizes, Weighed{Even(), Even()}),
		summed("weighted_size", b.sizes, ours),
		b.wholeField(ours.Severity),
		b.Untuned(), b.Tuned())
}

// Predictors returns the paper's two of section 6.1 that need no maps, and bulla's severity with no weights.
func (b *Bulla) Predictors() []Method {
	return []Method{{"cycle_plain", cyclePlain}, {"distance", weightedInconsistency}, {Untuned, func(in *instance.Instance) instance.Prediction {
		return instance.Prediction{Severity: new(b.unweighed(in).Severity())}
	}}}
}

// Tunables returns the methods that have weights of their own.
func (b *Bulla) Tunables() []Tunable {
	return []Tunable{{fitted, counts}, {Tuned, func(in *instance.Instance) Parts {
		executed := Even()
		delete(executed, instance.ID)
		return b.weighed(in, executed).parts()
	}}}
}

// Tuned weighs the fields, and leaves out a field on an edge if no cycle carries it there.
func (b *Bulla) Tuned() Method {
	w := b.tuning.Methods[Tuned]
	return Method{Tuned, func(in *instance.Instance) instance.Prediction {
		p := b.weighed(in, w.Severity).predict()
		p.Edges = b.weighed(in, w.Blame).parts().Edges(Even())
		return p
	}}
}

// Untuned gives rank every field of every edge, as `bulla diagnose` does with a file that has no weights.
func (b *Bulla) Untuned() Method {
	return Method{Untuned, func(in *instance.Instance) instance.Prediction {
		n := b.unweighed(in)
		p := n.predict()
		p.Edges = n.parts().Edges(Even())
		return p
	}}
}

// Twisted counts the cycles of all the fields, and those of them whose exact holonomy is not the identity.
func (b *Bulla) Twisted(instances []*instance.Instance) (cycles, twisted int) {
	for _, in := range instances {
		for _, c := range b.unweighed(in).Cycles() {
			if cycles++; !c.Holonomy.IsIdentity() {
				twisted++
			}
		}
	}
	return cycles, twisted
}

type notation struct {
	field      instance.Field
	convention string
}

// writers holds the map from what a value means to how each convention writes it.
type writers map[notation]rank.Map

// misreadings returns what becomes of the meaning of a value that crosses a seam, each way.
func (w writers) misreadings(in *instance.Instance, seam instance.Repair) (there, back rank.Map) {
	e, f := in.Edges[seam.Edge], seam.Field
	if slices.Contains(e.Bridged, f) {
		return there, back
	}
	misread := func(writer, reader instance.Tool) rank.Map {
		return w[notation{f, writer.Conventions.Of(f)}].Then(w[notation{f, reader.Reading().Of(f)}].Inverse())
	}
	return misread(in.Tools[e.From], in.Tools[e.To]), misread(in.Tools[e.To], in.Tools[e.From])
}

func (w writers) weighed(in *instance.Instance, by Weights) *network {
	through := in.Through()
	return w.network(in, func(seam instance.Repair) (rank.Link, bool) {
		return rank.Link{Weight: by[seam.Field]}, by[seam.Field] > 0 && carriers(in, through[seam.Edge], seam.Field) > 0
	})
}

func (w writers) unweighed(in *instance.Instance) *network {
	return w.network(in, func(instance.Repair) (rank.Link, bool) { return rank.Link{Bounded: true}, true })
}
