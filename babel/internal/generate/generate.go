// Package generate draws the benchmark's instances from the paper's description of them.
package generate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"bulla/babel/internal/instance"
)

// Split returns the paper's instances of one split, family by family. A positive limit keeps only
// that many of each family.
func Split(seed uint64, split string, limit int) ([]*instance.Instance, error) {
	which, err := splitIndex(split)
	if err != nil {
		return nil, err
	}
	var all []*instance.Instance
	for _, f := range families {
		all = append(all, f.sample(seed, split, atMost(f.counts[which], limit))...)
	}
	return all, nil
}

func splitIndex(split string) (int, error) {
	which := slices.Index([]string{"dev", "test", "hidden"}, split)
	if which < 0 {
		return 0, fmt.Errorf("unknown split %q: the splits are dev, test and hidden", split)
	}
	return which, nil
}

func atMost(n, limit int) int { return min(n, cmp.Or(limit, n)) }

// sample draws the first n instances of a family, taking its sizes in turn.
func (f family) sample(seed uint64, split string, n int) []*instance.Instance {
	all := make([]*instance.Instance, n)
	for i := range all {
		id := fmt.Sprintf("%s-%s-%03d", f.name, split, i)
		in := f.draw(source("instance", seed, id), f.sizes[i%len(f.sizes)])
		in.ID, in.Family, in.Tier, in.Split = id, f.name, f.tier, split
		all[i] = in
	}
	return all
}

func source(purpose string, seed uint64, id string) *rand.Rand {
	return instance.Rand(purpose, strconv.FormatUint(seed, 10), id)
}

// draw samples a stochastic block model until it is connected and has a cycle.
func (f family) draw(r *rand.Rand, size int) *instance.Instance {
	for {
		tools, blocks := f.cast(r, size)
		var edges []instance.Edge
		for u := range tools {
			for v := u + 1; v < len(tools); v++ {
				p := f.across
				if blocks[u] == blocks[v] {
					p = f.within
				}
				if shared := instance.Shared(tools[u], tools[v]); r.Float64() < p && len(shared) > 0 {
					edges = append(edges, instance.Edge{From: u, To: v, Fields: shared})
				}
			}
		}
		if in := (&instance.Instance{Tools: tools, Edges: treeFirst(len(tools), edges)}); in.FindCycles() == nil {
			return in
		}
	}
}

// treeFirst puts the edges of a breadth-first tree before the rest, which keeps the cycles short.
func treeFirst(tools int, edges []instance.Edge) []instance.Edge {
	var tree []instance.Edge
	reached, taken := make([]bool, tools), make([]bool, len(edges))
	reached[0] = true
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		for i, e := range edges {
			if v, touches := e.Beyond(queue[0]); touches && !reached[v] {
				tree, reached[v], taken[i], queue = append(tree, e), true, true, append(queue, v)
			}
		}
	}
	for i, e := range edges {
		if !taken[i] {
			tree = append(tree, e)
		}
	}
	return tree
}
