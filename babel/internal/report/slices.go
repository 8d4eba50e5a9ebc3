package report

import (
	"fmt"
	"slices"

	"bulla/babel/internal/bench"
	"bulla/babel/internal/judge"
	"bulla/babel/internal/method"
)

// measure is one score that stands for its track.
type measure struct {
	of     func(judge.Scores) (score float64, entered bool)
	format func(float64) string
}

var (
	spearman = measure{func(s judge.Scores) (float64, bool) {
		if s.A == nil {
			return 0, false
		}
		return s.A.Spearman, true
	}, decimal}
	firstEdge = measure{func(s judge.Scores) (float64, bool) {
		if s.B == nil {
			return 0, false
		}
		return s.B.P1, true
	}, decimal}
	fullBudget = measure{func(s judge.Scores) (float64, bool) {
		if s.C == nil {
			return 0, false
		}
		return s.C.Reduction[len(s.C.Reduction)-1], true
	}, percent}
)

var contestHeader = []any{"bulla's Spearman", "best other", "P@1", "best other", "K=8", "best other"}

// contest returns bulla's score on each track in one slice of the instances, beside the best of the other methods.
func contest(r *bench.Results, slice func(judge.Breakdown) judge.Scores) (cells []any) {
	for _, track := range []measure{spearman, firstEdge, fullBudget} {
		var own, best string
		var most float64
		for _, m := range r.Methods {
			switch score, entered := track.of(slice(m.Executed)); {
			case !entered, m.Method == method.Untuned:
			case m.Method == method.Tuned:
				own = track.format(score)
			case best == "", score > most:
				most, best = score, track.format(score)+" "+m.Method
			}
		}
		cells = append(cells, own, best)
	}
	return cells
}

// Slices returns bulla's scores on executed error by family, and by subtlety.
func Slices(r *bench.Results) []*Table {
	families := newTable("families", "Executed error by family", append([]any{"family"}, contestHeader...)...)
	for _, family := range r.Families {
		families.add(append([]any{family}, contest(r, func(b judge.Breakdown) judge.Scores { return b.Families[family] })...)...)
	}
	bands := newTable("subtlety", "Executed error by subtlety", append([]any{"subtlety", "instances", "mean score"}, contestHeader...)...)
	for _, band := range []judge.Band{judge.High, judge.Medium, judge.Low} {
		within := slices.DeleteFunc(slices.Clone(r.Subtlety), func(s judge.Subtlety) bool { return s.Band != band })
		if len(within) == 0 {
			continue
		}
		mean := 0.0
		for _, s := range within {
			mean += s.Score / float64(len(within))
		}
		bands.add(append([]any{band, len(within), decimal(mean)}, contest(r, func(b judge.Breakdown) judge.Scores { return b.Bands[band] })...)...)
	}
	return []*Table{families, bands}
}

// Seeds returns how the untuned method did on each of several draws of the instances.
func Seeds(runs []*bench.Results) *Table {
	t := newTable("seeds", "Executed error: bulla with no weights, by seed", append([]any{"seed", "Spearman", "pooled", "P@1"}, budgetHeader...)...)
	for _, r := range runs {
		b := r.Of(method.Untuned).Executed
		c := format(b.Overall)
		t.add(append([]any{fmt.Sprint(r.Seed), c.spearman, pooled(b), c.p1}, reductions(b.Overall.C)...)...)
	}
	return t
}

// Uncancelled returns the scores on executed error of the instances that have holonomy.
func Uncancelled(r *bench.Results) *Table {
	header := []any{"method"}
	for _, family := range r.Families {
		header = append(header, "Spearman, "+family)
	}
	t := newTable("uncancelled", "Executed error where mismatches do not cancel", slices.Concat(header, []any{"P@1"}, budgetHeader)...)
	for _, m := range r.Methods {
		row := []any{m.Method}
		for _, family := range r.Families {
			row = append(row, format(m.Executed.Families[family]).spearman)
		}
		t.add(slices.Concat(row, []any{format(m.Executed.Overall).p1}, reductions(m.Executed.Overall.C))...)
	}
	return t
}

// Census says of each set of instances how much exact holonomy it has.
func Census(sets ...bench.Census) *Table {
	t := newTable("census", "Exact holonomy", "set", "instances", "cycles, over all fields", "whose holonomy is not the identity")
	for _, c := range sets {
		t.add(c.Set, c.Instances, c.Cycles, c.Twisted)
	}
	return t
}
