package report

import (
	"fmt"

	"bulla/babel/internal/bench"
	"bulla/babel/internal/judge"
)

// paper holds the means over families of the tables in sections 5.1 to 5.3, and the times of 5.5.
var paper = map[string]struct{ r2, p1, repair, cost string }{
	"bounded_depth_8":       {r2: "0.30", cost: "0.2–17"},
	"graph_topology":        {cost: "0.2–1.5"},
	"cycle_plain":           {r2: "0.53", repair: "16% / 47% / 76%", cost: "0.03–0.7"},
	"weighted_incon":        {r2: "0.47", cost: "0.03–0.5"},
	"edge_distance_ranker":  {p1: "0.27"},
	"cycle_weighted_ranker": {p1: "0.43"},
	"structural_sheaf":      {r2: "0.96", p1: "0.61", repair: "20% / 51% / 77%", cost: "5–97"},
}

// Benchmark returns the tables of the three tracks, on each truth.
func Benchmark(r *bench.Results) []*Table {
	scope := fmt.Sprintf(" (%s split, %d instances, means over families)", r.Split, r.Instances)
	executed := newTable("executed", "Executed error: prediction and localization"+scope,
		"method", "Spearman", "pooled", "R² (log)", "P@1", "P@3", "P@5")
	repair := newTable("repair", "Executed error: repair"+scope, append([]any{"method"}, budgetHeader...)...)
	holonomy := newTable("holonomy", "The paper's holonomy"+scope,
		"method", "Spearman", "R²", "in the paper", "P@1", "in the paper", "P@3", "P@5", "K=1 / 3 / 8", "in the paper")
	var bestFirst string
	for _, m := range r.Methods {
		e, h, theirs := format(m.Executed.Overall), format(m.Holonomy.Overall), paper[m.Method]
		if e.spearman+e.p1 != "" {
			executed.add(m.Method, e.spearman, pooled(m.Executed), e.r2, e.p1, e.p3, e.p5)
		}
		holonomy.add(m.Method, h.spearman, h.r2, theirs.r2, h.p1, theirs.p1, h.p3, h.p5, h.frontier, theirs.repair)
		if c := m.Executed.Overall.C; c != nil {
			repair.add(append([]any{m.Method}, reductions(c)...)...)
			bestFirst = percent(c.BestFirst)
		}
	}
	if bestFirst == "" {
		return []*Table{executed, holonomy}
	}
	repair.add(append([]any{"doing nothing"}, reductions(new(judge.TrackC))...)...)
	repair.add("brute force", bestFirst)
	return []*Table{executed, repair, holonomy}
}

var budgetHeader = []any{"K=1", "K=2", "K=3", "K=5", "K=8"}

func reductions(c *judge.TrackC) (cells []any) {
	if c != nil {
		for _, reduction := range c.Reduction {
			cells = append(cells, percent(reduction))
		}
	}
	return cells
}

func pooled(b judge.Breakdown) string { return format(judge.Scores{A: b.Pooled}).spearman }

// cells are scores as text. Those of a track that was not entered are empty.
type cells struct{ spearman, r2, p1, p3, p5, frontier string }

func format(s judge.Scores) (c cells) {
	if s.A != nil {
		c.spearman, c.r2 = decimal(s.A.Spearman), decimal(s.A.R2)
	}
	if s.B != nil {
		c.p1, c.p3, c.p5 = decimal(s.B.P1), decimal(s.B.P3), decimal(s.B.P5)
	}
	if s.C != nil {
		k := s.C.Reduction
		c.frontier = fmt.Sprintf("%.0f%% / %.0f%% / %.0f%%", 100*k[0], 100*k[2], 100*k[4])
	}
	return c
}

func decimal(x float64) string { return fmt.Sprintf("%.2f", x) }
func percent(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) }
func share(n, of int) string   { return fmt.Sprintf("%d of %d", n, of) }
