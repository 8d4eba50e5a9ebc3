package audit

import (
	"math"
	"strings"

	"bulla/convention"
	"bulla/internal/command/diagnose"
	"bulla/internal/command/sheet"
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

	places []session.Place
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
	for name, alike := range groups(places, conventionOf) {
		list := &undisclosed
		if name != "" {
			list, s.conventions = &s.Sides, append(s.conventions, name)
		}
		for server, own := range groups(alike, serverOf) {
			*list = append(*list, &Side{name, server, len(own), own})
		}
	}
	for _, a := range s.conventions {
		for _, b := range s.conventions {
			s.distortions[[2]string{a, b}] = s.distortion(a, b)
		}
	}
	s.Sides, s.Undisclosed = append(s.Sides, undisclosed...), len(undisclosed) > 0
	counts := s.count()
	for _, side := range s.Sides {
		s.weight += float64(side.Fields) * counts.harm(side)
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
	m, _ := diagnose.Misreading(s.known, x, y)
	return m.Distortion()
}

// between says how two sides on different servers stand to each other.
func (s *Seam) between(a, b *Side) sheet.Kind {
	switch {
	case a.Convention == "" || b.Convention == "":
		return sheet.Undisclosed
	case s.distortions[[2]string{a.Convention, b.Convention}] > 0:
		return sheet.Disagreement
	}
	return sheet.Agreement
}
