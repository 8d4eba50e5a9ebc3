package diagnose

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"bulla/internal/parse/decimal"
	"bulla/internal/seam"
	"bulla/manifests"
	"bulla/rank"
)

func (c *Composition) readWeights() (map[string]float64, error) {
	weights := map[string]float64{}
	for _, dimension := range slices.Sorted(maps.Keys(c.weights)) {
		w := c.weights[dimension]
		n, err := c.number(w, 0)
		if err != nil {
			return nil, err
		}
		if n.Sign() <= 0 || !c.onEdges(dimension) {
			return nil, c.errorf(w, "the weight of %s must be above 0, and for a dimension that some edge has", dimension)
		}
		weights[dimension], _ = n.Float64()
	}
	return weights, nil
}

// conventions returns what the sender writes and what the receiver reads, where they say.
func (c *Composition) conventions(r row) (written, read string) {
	from, to, dimension := c.tools[r.from], c.tools[r.to], r.Name.text
	return cmp.Or(from.Writes[dimension].text, from.Conventions[dimension].text),
		cmp.Or(to.Reads[dimension].text, to.Conventions[dimension].text)
}

// effect is what is known of a row's map.
type effect int

const (
	unknown   effect = iota
	mapped           // an affine map, perhaps the identity
	notAffine        // the conventions differ, by no factor
)

// mapOf returns what becomes of the meaning of a value that crosses the row.
func (c *Composition) mapOf(pack *manifests.Pack, r row) (rank.Map, effect, error) {
	written, read := c.conventions(r)
	switch {
	case r.Bridged:
		return rank.Map{}, mapped, nil
	case r.Map != nil:
		m, err := c.explicit(*r.Map)
		return m, mapped, err
	case written == "" || read == "":
		return rank.Map{}, unknown, nil
	}
	d, err := pack.Dimension(r.Name.text)
	if err != nil {
		return rank.Map{}, unknown, err
	}
	writer, _ := d.Convention(written) // checkConventions has seen both
	reader, _ := d.Convention(read)
	m, affine := seam.Misreading(d, writer, reader)
	if !affine {
		return m, notAffine, nil
	}
	return m, mapped, nil
}

func (c *Composition) explicit(a affine) (rank.Map, error) {
	scale, err := c.number(a.Scale, 1)
	if err != nil {
		return rank.Map{}, err
	}
	offset, err := c.number(a.Offset, 0)
	if err != nil {
		return rank.Map{}, err
	}
	m, err := rank.NewMap(scale, offset)
	if err != nil {
		return m, c.errorf(a.Scale, "%w", err)
	}
	return m, nil
}

// number reads a decimal or a fraction of two. Its size must suit the scores, which are floats.
func (c *Composition) number(w word, absent int64) (*big.Rat, error) {
	if w == (word{}) {
		return big.NewRat(absent, 1), nil
	}
	top, bottom, isFraction := strings.Cut(strings.TrimPrefix(w.text, "+"), "/")
	if !isFraction {
		bottom = "1"
	}
	if n, ok := decimal.Fraction(strings.TrimSpace(top), strings.TrimSpace(bottom)); ok {
		if size, _ := n.Float64(); n.Sign() == 0 || 1e-100 <= math.Abs(size) && math.Abs(size) <= 1e100 {
			return n, nil
		}
	}
	return nil, c.errorf(w, "%.60q is not a number such as 100, 0.01 or 1/100, of a size from 1e-100 to 1e100", w.text)
}
