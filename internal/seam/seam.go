// Package seam finds the dimensions on which two servers meet, and what a person can act on there:
// conventions that are known to disagree, and fields that state none.
package seam

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bulla/convention"
	"bulla/manifests"
	"bulla/session"
)

// Seam is a dimension that two or more servers lie on.
type Seam struct {
	Dimension   string  `json:"dimension"`
	Disagrees   bool    `json:"disagrees"`   // two servers are known to differ
	Undisclosed bool    `json:"undisclosed"` // some field states no convention
	Sides       []*Side `json:"sides"`       // by convention, the undisclosed last, and by server

	known       *convention.Dimension // nil if the pack gives it no conventions
	conventions []string              // those stated, sorted
	distortions map[[2]string]float64 // between each two of them
	weight      float64               // the distortions between all its fields, summed
}

// Side is the fields of one server that are in one convention.
type Side struct {
	Convention string `json:"convention"`
	Server     string `json:"server"`
	Fields     int    `json:"n_fields"`

	Places []session.Place `json:"-"`
}

// Find returns the seams between some servers, which are by name. The worst come first.
func Find(pack *manifests.Pack, all []*manifests.Manifest) []*Seam {
	var seams []*Seam
	for dimension, places := range Groups(Classified(all), DimensionOf) {
		if s := newSeam(pack, dimension, places); s != nil {
			seams = append(seams, s)
		}
	}
	slices.SortStableFunc(seams, func(a, b *Seam) int { return cmp.Compare(b.weight, a.weight) })
	return seams
}

// newSeam returns nil if the places, which are by server, are all on one.
func newSeam(pack *manifests.Pack, dimension string, places []session.Place) *Seam {
	if places[0].Server == places[len(places)-1].Server {
		return nil
	}
	s := &Seam{Dimension: dimension, distortions: map[[2]string]float64{}}
	if d, err := pack.Dimension(dimension); err == nil && len(d.Conventions()) > 0 {
		s.known = d
	}
	var undisclosed []*Side
	for name, alike := range Groups(places, ConventionOf) {
		list := &undisclosed
		if name != "" {
			list, s.conventions = &s.Sides, append(s.conventions, name)
		}
		for server, own := range Groups(alike, ServerOf) {
			*list = append(*list, &Side{name, server, len(own), own})
		}
	}
	for _, a := range s.conventions {
		for _, b := range s.conventions {
			s.distortions[[2]string{a, b}] = s.distortion(a, b)
		}
	}
	s.Sides, s.Undisclosed = append(s.Sides, undisclosed...), len(undisclosed) > 0
	counts := s.Count()
	for _, side := range s.Sides {
		s.weight += float64(side.Fields) * counts.Harm(side)
	}
	s.Disagrees = s.weight > 0
	return s
}

// distortion is the least between the alternatives of two conventions, whichever is copied to which.
func (s *Seam) distortion(a, b string) float64 {
	least := math.Inf(1)
	for x := range strings.SplitSeq(a, "|") {
		for y := range strings.SplitSeq(b, "|") {
			least = min(least, s.misreading(x, y), s.misreading(y, x))
		}
	}
	return least
}

// misreading is 0 for conventions that are not known, or that measure different things.
func (s *Seam) misreading(written, read string) float64 {
	if s.known == nil {
		return 0
	}
	x, errX := s.known.Convention(written)
	y, errY := s.known.Convention(read)
	if errX != nil || errY != nil || x.Measure() != y.Measure() && x.Measure() != "" && y.Measure() != "" {
		return 0
	}
	m, _ := Misreading(s.known, x, y)
	return m.Distortion()
}

// Distortion is the relative error of a value that is copied between two of the seam's conventions.
func (s *Seam) Distortion(a, b string) float64 { return s.distortions[[2]string{a, b}] }

// Conventions returns those that are stated on the seam, sorted.
func (s *Seam) Conventions() []string { return s.conventions }

// HasChoices reports whether the pack gives the dimension conventions, so that a rule could state one.
func (s *Seam) HasChoices() bool { return s.known != nil }

// Disagreement is the sides of a seam that each disagree with some other server.
type Disagreement struct {
	Dimension string  `json:"dimension"`
	Sides     []*Side `json:"sides"`
}

// Disagreements returns one for each seam that has any.
func Disagreements(seams []*Seam) []Disagreement {
	var all []Disagreement
	for _, s := range seams {
		if counts := s.Count(); s.Disagrees {
			all = append(all, Disagreement{s.Dimension, slices.DeleteFunc(slices.Clone(s.Sides), func(side *Side) bool { return counts.Harm(side) == 0 })})
		}
	}
	return all
}

// Unstated returns the fields on seams whose convention neither their server nor a rule states.
// Unlike the fee, it counts the last such field too, and rules can take it to none.
func Unstated(seams []*Seam) []session.Place {
	var all []session.Place
	for _, s := range seams {
		for _, side := range s.Sides {
			if side.Convention == "" && s.HasChoices() {
				all = append(all, side.Places...)
			}
		}
	}
	return all
}
