package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"bulla/babel/internal/instance"
)

// family is a recipe for instances. The paper gives the counts, the range of sizes and, for the
// synthetic family, how many cycles a size has. The other figures are choices made here.
type family struct {
	name           string
	tier           int
	counts         [3]int // by split
	sizes          []int
	within, across float64 // the chance of an edge inside a block, and between two
	cast           func(r *rand.Rand, size int) (tools []instance.Tool, blocks []int)
}

var synthetic = family{"synthetic", 1, [3]int{256, 104, 104}, []int{5, 10, 15, 20, 30, 40, 50}, 0.7, 0.35, workflow{
	roles:   "tool",
	exposes: [...]float64{0.8, 0.8, 0.8, 0.8, 0.8},
}.cast}

var families = []family{
	synthetic,
	{"invoice", 2, [3]int{36, 15, 15}, []int{7, 12, 20}, 0.6, 0.2, workflow{
		roles:   "parser tax fx fees settlement ledger reconciler",
		exposes: [...]float64{1, 0.8, 0.8, 0.3, 0.7},
	}.cast},
	{"calendar", 2, [3]int{36, 15, 15}, []int{7, 12, 20}, 0.6, 0.2, workflow{
		roles:   "calendar availability rooms router escalation notifier roster",
		exposes: [...]float64{0.2, 1, 0.3, 0.8, 0.7},
	}.cast},
	{"policy", 2, [3]int{36, 15, 15}, []int{7, 12, 20}, 0.6, 0.2, workflow{
		roles:   "directory roles policy risk approval quota audit",
		exposes: [...]float64{0.4, 0.8, 0.5, 0.9, 0.9},
	}.cast},
	{"mcp_calendar", 2, [3]int{30, 12, 12}, []int{8, 10, 12}, 0.9, 0.3, workflow{
		roles:    "calendar router escalation memory",
		exposes:  [...]float64{0, 1, 0.2, 0.9, 0.8},
		byServer: true,
	}.cast},
	{"mcp_invoice", 2, [3]int{30, 12, 12}, []int{8, 10, 12}, 0.9, 0.3, workflow{
		roles:    "markitdown parser settlement memory",
		exposes:  [...]float64{1, 0.8, 0.8, 0.1, 0.8},
		byServer: true,
	}.cast},
	{"external_apis", 3, [3]int{90, 36, 36}, []int{5, 6, 7, 8, 9, 11}, 0.5, 0.5, castProviders},
}

// drift is the chance that a tool chooses afresh on a dimension, whatever its block does.
const drift = 0.05

// workflow casts tools in blocks that share conventions.
type workflow struct {
	roles    string
	exposes  [len(instance.Fields)]float64 // the chance that a tool has each field
	byServer bool                          // each role is a server, and its tools are one block, with no drift
}

func (w workflow) cast(r *rand.Rand, size int) ([]instance.Tool, []int) {
	roles := strings.Fields(w.roles)
	count, stray := 2+r.IntN(3), drift
	if w.byServer {
		count, stray = len(roles), 0
	}
	base, heterogeneity := redraw(r, instance.Bundle{}, 1), 0.1+0.9*r.Float64()
	bundles := make([]instance.Bundle, count)
	for i := range bundles {
		bundles[i] = redraw(r, base, heterogeneity)
	}
	tools, blocks := make([]instance.Tool, size), make([]int, size)
	for i := range tools {
		blocks[i] = i % count
		tools[i].Name = fmt.Sprintf("%s_%d", roles[i%len(roles)], 1+i/len(roles))
		tools[i].Conventions = redraw(r, bundles[blocks[i]], stray)
		for j, f := range instance.Fields {
			if r.Float64() < w.exposes[j] {
				tools[i].Fields = append(tools[i].Fields, f)
			}
		}
	}
	return tools, blocks
}

// redraw chooses afresh on each dimension with chance p.
func redraw(r *rand.Rand, b instance.Bundle, p float64) instance.Bundle {
	for i, choices := range instance.Choices {
		if r.Float64() < p {
			b.Set(i, choices[r.IntN(len(choices))])
		}
	}
	return b
}
