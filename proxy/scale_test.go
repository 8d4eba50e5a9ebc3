package proxy

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAHundredBackendsWithFiveThousandTools(t *testing.T) {
	names := []string{"echo"}
	for i := range 49 {
		names = append(names, fmt.Sprint("tool", i))
	}
	var puppets []*puppet
	for i := range 100 {
		puppets = append(puppets, newPuppet(t, fmt.Sprint("s", i), i%2 == 0).can("tools/list", toolList(names...)))
	}
	c := connect(t, legacy, puppets...)
	listed := c.tools()
	require.Len(t, listed, 5000)
	for i, p := range puppets {
		assert.Equal(t, p.Name+"__echo", listed[i*len(names)])
		c.works(p)
	}
}

func TestCallsLeaveNothingBehind(t *testing.T) {
	alpha := newPuppet(t, "alpha", legacy).can("tools/call", okResult)
	c := connect(t, modern, alpha)
	heapAfter := func(rounds int) int {
		for range rounds {
			var last string
			for range 500 {
				last = c.call("alpha__echo", fmt.Sprintf(`{"n":%d}`, c.lastID))
			}
			c.response(last)
			for _, p := range []*party{&c.party, &alpha.party} {
				p.mu.Lock()
				p.inbox, p.got, p.methods = nil, nil, map[string]string{}
				p.mu.Unlock()
			}
		}
		return liveHeap()
	}
	warm := heapAfter(2)
	assert.Less(t, heapAfter(20)-warm, 50*10_000, "50 bytes a call is less than any record of one")
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // The second empties the pools.
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestRememberedLinksAreBounded(t *testing.T) {
	r, err := newRelay(t.Context(), io.Discard, Options{Servers: []Server{{Name: "a"}}}, testTiming)
	require.NoError(t, err)
	before, padding := liveHeap(), strings.Repeat("x", 2000)
	for i := range 2 * maxLinks {
		r.named("a").linkTo(fmt.Sprint("a:", i, padding))
	}
	assert.Less(t, liveHeap()-before, 8<<20)
	assert.NotNil(t, r.holder(r.linked, fmt.Sprint("a:", maxLinks, padding)))
}
