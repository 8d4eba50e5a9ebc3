package rank

import (
	"math"
	"math/big"
)

// size is a map as the scores see it. Scores only rank things, so floating point will do.
// The identity has the zero size.
type size struct {
	distortion    float64
	log           float64 // of the magnitude of the scale, which may itself overflow
	factor, shift float64
}

// weighing says how much a mismatch counts.
type weighing struct {
	weight  float64
	bounded bool
}

func (w weighing) weigh(distortion float64) float64 {
	if w.bounded {
		return w.weight * min(math.Log1p(distortion)/(2*math.Ln10), 1)
	}
	return w.weight * distortion
}

// rounding is the relative difference below which two scores are equal.
const rounding = 1e-9

func sizeOf(m Map) size {
	if m.IsIdentity() {
		return size{}
	}
	mantissa := new(big.Float).SetRat(m.Scale())
	exponent := mantissa.MantExp(mantissa)
	f, _ := mantissa.Float64()
	offset, _ := m.Offset().Float64()
	log := math.Log(2*math.Abs(f)) + float64(exponent-1)*math.Ln2
	return size{m.Distortion(), log, math.Ldexp(f, exponent), offset}
}

// excursion returns the worst distortion over any stretch of the cycle, from one link to all.
func (c *cycle) excursion() float64 {
	var worst, total, rise, fall, maxRise, maxFall float64
	for _, s := range c.steps {
		log := s.log
		if s.backward {
			log = -log
		}
		worst, total = max(worst, s.distortion), total+log
		rise, fall = max(rise+log, 0), max(fall-log, 0)
		maxRise, maxFall = max(maxRise, rise), max(maxFall, fall)
	}
	// A stretch that passes the first step is the whole less one that does not.
	return max(worst, math.Expm1(max(maxRise, maxFall, total+maxFall, maxRise-total)))
}

// residue returns the distortion of the holonomy, from sizes alone, so that trying a bridge is cheap.
func (c *cycle) residue() float64 {
	var log, offset, bound float64 // bound is what the offset would be if nothing cancelled
	flipped := false
	for _, s := range c.steps {
		switch {
		case s.distortion == 0:
			continue
		case s.backward:
			log, offset, bound = log-s.log, (offset-s.shift)/s.factor, (bound+math.Abs(s.shift))/math.Abs(s.factor)
		default:
			log, offset, bound = log+s.log, offset*s.factor+s.shift, bound*math.Abs(s.factor)+math.Abs(s.shift)
		}
		flipped = flipped != math.Signbit(s.factor)
	}
	switch {
	case flipped:
		return math.Exp(math.Abs(log)) + 1
	case math.Abs(log) > rounding:
		return math.Expm1(math.Abs(log))
	case math.Abs(offset) > bound*float64(len(c.steps))*0x1p-50: // more than rounding leaves
		return 1
	}
	return 0
}

// score adds what a value suffers on its way round to what stays in it once it is back.
func (c *cycle) score() float64 {
	heaviest := weighing{bounded: true}
	for _, s := range c.steps {
		heaviest = weighing{max(heaviest.weight, s.weight), heaviest.bounded && s.bounded}
	}
	return min(heaviest.weigh(c.excursion())+c.residue(), maxDistortion)
}

// score is the link's own part of the severity.
func (l *link) score() float64 { return l.weigh(l.distortion) }

// routes counts the pairs of tools that have links, and the cycles that those pairs close. It is at least 1.
// Fields do not come into it, so one on which all tools agree does not dilute the others.
func (n *Network) routes() float64 {
	pairs, joined, count := map[[2]int]bool{}, newPartition(len(n.tools)), 0
	for _, l := range n.links {
		if l == nil {
			continue
		}
		a, b := min(l.from.tool, l.to.tool), max(l.from.tool, l.to.tool)
		if pairs[[2]int{a, b}] {
			continue
		}
		pairs[[2]int{a, b}] = true
		count++
		if joined.find(a) == joined.find(b) {
			count++
		}
		joined.union(a, b)
	}
	return float64(max(count, 1))
}

// Severity returns the distortion of all links and cycles, added up over the fields, as a mean over
// the pairs of tools and the cycles among them. A cycle counts its holonomy, and also its worst
// stretch: conventions that belong to tools always cancel by the end of a cycle, so a holonomy of 1
// does not mean that all is well. Severity is zero only if every map is the identity.
func (n *Network) Severity() float64 {
	sum := 0.0
	for _, l := range n.links {
		if l != nil {
			sum += l.score()
			if l.closes != nil {
				sum += l.closes.strain
			}
		}
	}
	return sum / n.routes()
}

// Frustration returns each link's part of the severity, by id: its own distortion, and a share of
// each of its cycles in proportion to that.
func (n *Network) Frustration() []float64 {
	parts, routes := make([]float64, len(n.links)), n.routes()
	for _, l := range n.links {
		if l == nil {
			continue
		}
		parts[l.id] += l.score() / routes
		if l.closes == nil || l.closes.strain == 0 {
			continue
		}
		all := 0.0
		for _, s := range l.closes.steps {
			all += s.distortion
		}
		for _, s := range l.closes.steps {
			parts[s.id] += l.closes.strain * (s.distortion / all) / routes
		}
	}
	return parts
}
