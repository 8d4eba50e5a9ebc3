package generate

import (
	"math/rand/v2"

	"bulla/babel/internal/instance"
)

// twists are two ways in which holonomy arises. The paper has neither.
var twists = []struct {
	family string
	apply  func(*rand.Rand, *instance.Instance)
}{{"partly_bridged", bridgeSome}, {"reads_and_writes", splitSome}}

// Uncancelled is like Split, for instances whose mismatches need not cancel round a cycle.
// They are those of the synthetic family, each with a twist.
func Uncancelled(seed uint64, split string, limit int) ([]*instance.Instance, error) {
	which, err := splitIndex(split)
	if err != nil {
		return nil, err
	}
	var all []*instance.Instance
	for _, twist := range twists {
		f := synthetic
		f.name, f.sizes, f.counts = twist.family, []int{5, 6, 8, 10, 12, 16}, [3]int{120, 60, 60}
		for _, in := range f.sample(seed, split, atMost(f.counts[which], limit)) {
			twist.apply(source("twist", seed, in.ID), in)
			all = append(all, in)
		}
	}
	return all, nil
}

// bridgeSome is a migration under way: for each field, a share of its mismatches is bridged, from none to all.
func bridgeSome(r *rand.Rand, in *instance.Instance) {
	var done [len(instance.Fields)]float64
	for i := range done {
		done[i] = r.Float64()
	}
	for e := range in.Edges {
		for _, f := range in.Mismatched(e) {
			if r.Float64() < done[f.Index()] {
				in.Edges[e].Bridged = append(in.Edges[e].Bridged, f)
			}
		}
	}
}

// splitSome has one to three tools read one of their fields in another convention than they write it in.
func splitSome(r *rand.Rand, in *instance.Instance) {
	for _, i := range r.Perm(len(in.Tools))[:1+r.IntN(3)] {
		t := &in.Tools[i]
		dimension := t.Fields[r.IntN(len(t.Fields))].Index() // a tool with no field would have no edge
		t.Reads = new(t.Conventions)
		for *t.Reads == t.Conventions {
			t.Reads.Set(dimension, instance.Choices[dimension][r.IntN(len(instance.Choices[dimension]))])
		}
	}
}
