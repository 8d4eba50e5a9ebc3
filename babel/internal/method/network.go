package method

import (
	"slices"

	"bulla/babel/internal/instance"
	"bulla/rank"
)

// network is an instance as rank sees it.
type network struct {
	rank.Network
	seams  []instance.Repair // by link
	edges  int
	paired bool // some seam has a link each way
}

// network takes the seams that weigh keeps, with the weighing that it gives them. A seam is one link,
// unless the way back does not undo the way there: then it is two.
func (w writers) network(in *instance.Instance, weigh func(instance.Repair) (l rank.Link, keep bool)) *network {
	n := &network{edges: len(in.Edges)}
	for i, e := range in.Edges {
		for _, f := range e.Fields {
			seam := instance.Repair{Edge: i, Field: f}
			l, keep := weigh(seam)
			if !keep {
				continue
			}
			add := func(from, to int, m rank.Map) {
				l.From, l.To, l.Field, l.Map = in.Tools[from].Name, in.Tools[to].Name, string(f), m
				n.Add(l)
				n.seams = append(n.seams, seam)
			}
			there, back := w.misreadings(in, seam)
			add(e.From, e.To, there)
			if !there.Then(back).IsIdentity() {
				add(e.To, e.From, back)
				n.paired = true
			}
		}
	}
	return n
}

// predict answers tracks A and C.
func (n *network) predict() instance.Prediction {
	p := planned(n.plan)
	p.Severity = new(n.Severity())
	return p
}

// plan returns the longest of rank's plans that fits. Rank counts links, and one repair may bridge two.
func (n *network) plan(budget int) []instance.Repair {
	links := budget
	if n.paired {
		links *= 2
	}
	for ; ; links-- {
		var plan []instance.Repair
		for _, r := range n.Repairs(links) {
			if !slices.Contains(plan, n.seams[r.Link]) {
				plan = append(plan, n.seams[r.Link])
			}
		}
		if len(plan) <= budget {
			return plan
		}
	}
}

// parts shares the severity out by edge and field.
func (n *network) parts() Parts {
	parts := make(Parts, n.edges)
	for link, part := range n.Frustration() {
		parts[n.seams[link].Edge][n.seams[link].Field.Index()] += part
	}
	return parts
}
