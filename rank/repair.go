package rank

import (
	"cmp"
	"math"
	"slices"
)

// Repair is a bridge to place on a link.
type Repair struct {
	Link int
	Set  int     // counts up from 0; the repairs of one set help only if all are made
	Gain float64 // the fall in severity once the earlier sets are made, shared evenly within a set
}

// Repairs plans at most budget bridges, and leaves the network as it is.
//
// A lone bridge on a cycle whose mismatches cancel creates holonomy, so it weighs sets as well:
// the mismatched links of a tool, of a group of tools that agree, of a whole field, and of a cycle.
// It takes the set that gains the most for each bridge, again and again, until none that fits the
// budget gains.
func (n *Network) Repairs(budget int) []Repair {
	plan, _ := n.RepairsWithin(budget, math.MaxInt)
	return plan
}

// RepairsWithin is like Repairs, but gives up once it has walked more than a number of steps along
// cycles, which is what takes the time. It then returns the plan so far, and false.
func (n *Network) RepairsWithin(budget, steps int) (plan []Repair, finished bool) {
	p := planner{Network: n, left: steps}
	var before []Map
	routes := n.routes()
	for number := 0; len(plan) < budget; number++ {
		set, gain := p.bestSet(budget - len(plan))
		if set == nil {
			break
		}
		for _, l := range set {
			plan, before = append(plan, Repair{l.id, number, gain / routes}), append(before, l.Map)
			l.suppose(Map{})
		}
	}
	for i, r := range plan {
		n.links[r.Link].suppose(before[i])
	}
	return plan, p.left >= 0
}

// suppose is SetMap for the scores alone. The exact holonomy is right again once the map is put back.
func (l *link) suppose(m Map) {
	l.Map, l.size = m, sizeOf(m)
	for _, c := range l.cycles {
		c.strain = c.score()
	}
}

// setupSteps is about what it costs to list the sets, for each link and node, in steps along a cycle.
const setupSteps = 10

type planner struct {
	*Network
	left     int       // steps that it may still walk
	ceilings []float64 // by link; no set gains more than the sum of its links' ceilings
}

// bestSet returns a set of at most budget links and its gain for each. It returns nil if none
// gains, or if the steps run out.
func (p *planner) bestSet(budget int) (best []*link, gain float64) {
	p.left -= setupSteps*(len(p.links)+len(p.nodes)) + 2*p.steps
	p.setCeilings()
	for _, set := range p.candidates() {
		if len(set) > budget {
			continue
		}
		count := float64(len(set))
		if g := p.try(set, gain*count) / count; exceeds(g, gain) {
			best, gain = set, g
		}
		if p.left < 0 {
			return nil, 0
		}
	}
	return best, gain
}

// setCeilings bounds what bridges can gain. A cycle scores at least as much as any one of its
// links, so all but its slack stays until a worst link is bridged. Of those it picks the one on the
// fewest cycles, which the fewest sets hold.
func (p *planner) setCeilings() {
	p.ceilings = make([]float64, len(p.links))
	for _, l := range p.links {
		if l == nil {
			continue
		}
		p.ceilings[l.id] += l.score()
		if c := l.closes; c != nil {
			worst := slices.MaxFunc(c.steps, func(a, b step) int {
				return cmp.Or(cmp.Compare(a.score(), b.score()), len(b.cycles)-len(a.cycles))
			})
			c.slack = max(c.strain-worst.score(), 0)
			p.ceilings[worst.id] += c.strain - c.slack
			for _, s := range c.steps {
				p.ceilings[s.id] += c.slack
			}
		}
	}
}

// candidates returns sets of mismatched links, single ones first.
func (n *Network) candidates() (sets [][]*link) {
	var mismatched []*link
	groups := newPartition(len(n.nodes))
	for _, l := range n.links {
		switch {
		case l == nil:
		case l.IsIdentity():
			groups.union(l.from.id, l.to.id)
		default:
			mismatched, sets = append(mismatched, l), append(sets, []*link{l})
		}
	}
	several := slices.Concat(cuts(mismatched, newPartition(len(n.nodes))), cuts(mismatched, groups), wholeFields(mismatched))
	for _, l := range n.links {
		if l == nil || l.closes == nil {
			continue
		}
		var set []*link
		for _, s := range l.closes.steps {
			if !s.IsIdentity() {
				set = append(set, s.link)
			}
		}
		several = append(several, set)
	}
	return append(sets, slices.DeleteFunc(several, func(set []*link) bool { return len(set) < 2 })...)
}

// wholeFields groups links by the tree that they are in: a field, as far as its values can travel.
func wholeFields(links []*link) (sets [][]*link) {
	place := map[*tree]int{}
	for _, l := range links {
		if _, seen := place[l.from.tree]; !seen {
			place[l.from.tree], sets = len(sets), append(sets, nil)
		}
		i := place[l.from.tree]
		sets[i] = append(sets[i], l)
	}
	return sets
}

// cuts returns, for each part of the nodes, the links that leave it.
func cuts(links []*link, parts partition) [][]*link {
	leaving := make([][]*link, len(parts))
	for _, l := range links {
		if from, to := parts.find(l.from.id), parts.find(l.to.id); from != to {
			leaving[from], leaving[to] = append(leaving[from], l), append(leaving[to], l)
		}
	}
	return leaving
}

// try returns by how much the scores of all links and cycles would fall if the set were bridged.
// It returns 0 as soon as that is sure to be no more than toBeat.
func (p *planner) try(set []*link, toBeat float64) float64 {
	var before, after, ceiling float64
	sizes := make([]size, len(set))
	for i, l := range set {
		before, ceiling = before+l.score(), ceiling+p.ceilings[l.id]
		sizes[i], l.size = l.size, size{}
	}
	defer func() {
		for i, l := range set {
			l.size = sizes[i]
		}
	}()
	p.trials++
	for _, l := range set {
		for _, c := range l.cycles {
			if c.trial == p.trials {
				continue
			}
			if ceiling <= toBeat {
				return 0
			}
			score := c.score()
			c.trial, before, after = p.trials, before+c.strain, after+score
			ceiling -= max(c.slack-(c.strain-score), 0) // what was hoped of this cycle in vain
			p.left -= len(c.steps)
		}
	}
	if !exceeds(before, after) {
		return 0
	}
	return before - after
}

// exceeds reports whether a is greater than b by more than rounding explains.
func exceeds(a, b float64) bool { return a-b > rounding*math.Abs(a) }
