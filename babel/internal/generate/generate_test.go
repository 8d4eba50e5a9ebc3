package generate

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/instance"
)

func TestSplitsAreThePapers(t *testing.T) {
	tiers, ids := map[int]int{}, map[string]bool{}
	for split, size := range map[string]int{"dev": 514, "test": 209, "hidden": 209} {
		instances, err := Split(1, split, 0)
		require.NoError(t, err)
		require.Len(t, instances, size)
		for _, in := range instances {
			tiers[in.Tier]++
			ids[in.ID] = true
			require.True(t, 5 <= len(in.Tools) && len(in.Tools) <= 50, in.ID)
			checkBasis(t, in)
		}
	}
	require.Equal(t, map[int]int{1: 464, 2: 306, 3: 162}, tiers)
	require.Len(t, ids, 932)
}

// checkBasis checks that there are β1 closed simple walks, each with a chord of its own.
func checkBasis(t *testing.T, in *instance.Instance) {
	tree := len(in.Tools) - 1
	require.NotEmpty(t, in.Cycles)
	require.Len(t, in.Cycles, len(in.Edges)-tree)
	for i, c := range in.Cycles {
		last := len(c.Edges) - 1
		sound := c.Edges[last] == tree+i && slices.Max(c.Edges[:last]) < tree &&
			len(slices.Compact(slices.Sorted(slices.Values(c.Tools)))) == len(c.Edges)
		for j, e := range c.Edges {
			u, v := c.Tools[j], c.Tools[(j+1)%len(c.Tools)]
			sound = sound && in.Edges[e].From == min(u, v) && in.Edges[e].To == max(u, v)
		}
		if !sound {
			t.Fatalf("%s: cycle %d is %v", in.ID, i, c)
		}
	}
}

func TestAnInstanceDependsOnItsSeedAlone(t *testing.T) {
	draw := func(seed uint64, limit int) *instance.Instance {
		instances, err := Split(seed, "test", limit)
		require.NoError(t, err)
		return instances[slices.IndexFunc(instances, func(in *instance.Instance) bool { return in.ID == "policy-test-001" })]
	}
	require.Equal(t, draw(1, 2), draw(1, 3))
	require.NotEqual(t, draw(1, 2), draw(2, 2))
}
