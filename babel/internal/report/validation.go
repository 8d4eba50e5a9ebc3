package report

import (
	"fmt"

	"bulla/babel/internal/stats"
	"bulla/babel/internal/validate"
)

// paperFits holds the correlations of section 6: of holonomy, then of convention distance.
var paperFits = map[string][2]string{
	"phase 1, all":      {"0.42", "0.45"},
	"phase 1, random":   {"0.28", "0.27"},
	"phase 2, all":      {"0.27", "0.18"},
	"phase 2, 8 tools":  {"0.38", "0.28"},
	"phase 2, 12 tools": {"0.28", "0.12"},
	"phase 2, 16 tools": {"0.20", "0.13"},
	"phase 2, 20 tools": {"0.36", "0.20"},
	"dollar error":      {"0.423", "0.423"},
	"inconsistency":     {"0.14", "0.39"},
	"temporal error":    {"0.14", "0.02"},
}

// Phases returns the table of sections 6.2 and 6.3.
func Phases(scopes []validate.Scope) []*Table {
	header := []any{"", "N", "cycles"}
	for _, f := range scopes[0].Fits {
		header = append(header, f.Predictor)
	}
	t := newTable("phases", "Spearman's correlation with executed error, and its p-value", append(header, "the paper: holonomy, distance")...)
	for _, s := range scopes {
		row := []any{s.Name, s.Fits[0].N, fmt.Sprintf("%d–%d", s.Cycles[0], s.Cycles[1])}
		for _, f := range s.Fits {
			row = append(row, fmt.Sprintf("%.2f (%s)", f.Spearman, chance(f.P)))
		}
		t.add(append(row, paperFits[s.Name][0]+", "+paperFits[s.Name][1])...)
	}
	return []*Table{t}
}

// fits takes those of a live pipeline, which come in pairs as paperFits does.
func fits(name string, all []stats.Fit) *Table {
	t := newTable(name, "What predicts the error of the direct runs", "error", "predictor", "N", "Spearman", "p", "R² (log)", "Spearman in the paper")
	for i, f := range all {
		t.add(f.Target, f.Predictor, f.N, fine(f.Spearman), chance(f.P), fine(f.R2), paperFits[f.Target][i%2])
	}
	return t
}

func chance(p float64) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return fine(p)
}
