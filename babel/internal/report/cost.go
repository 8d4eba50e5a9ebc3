package report

import (
	"fmt"

	"bulla/babel/internal/bench"
)

// Costs returns the table of section 5.5.
func Costs(costs []bench.Cost) []*Table {
	header := []any{"method"}
	for _, size := range bench.CostSizes {
		header = append(header, fmt.Sprint(size, " tools"))
	}
	t := newTable("cost", "Milliseconds for one instance", append(header, "in the paper")...)
	for _, c := range costs {
		row := []any{c.Method}
		for _, ms := range c.Milliseconds {
			row = append(row, fine(ms))
		}
		t.add(append(row, paper[c.Method].cost)...)
	}
	return []*Table{t}
}
