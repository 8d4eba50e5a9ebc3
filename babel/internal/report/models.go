package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bulla/babel/internal/llm/score"
)

// Model returns the tables of one model in one experiment.
func Model(r *score.Results) []*Table {
	title := fmt.Sprintf("%s: %s", r.Experiment, r.Model)
	if r.Severity != nil {
		return severities(title, r.Severity)
	}
	tables := []*Table{fields(title, r.Fields)}
	if v := r.Vocabulary; v != nil {
		t := newTable("vocabulary", fmt.Sprintf("Blind spots found, by name (odds ratio %s, p %s)", optional(v.OddsRatio), chance(v.P)), "field", "found")
		t.add("the path family", rate(v.Path))
		t.add("all others", rate(v.Other))
		for _, name := range slices.Sorted(maps.Keys(v.ByName)) {
			t.add(name, rate(v.ByName[name]))
		}
		tables = append(tables, t)
	}
	if r.Shifts != nil {
		t := newTable("shifts", "What renaming the target changes", "from", "to", "pairs", "gained", "lost", "p")
		for _, s := range r.Shifts {
			t.add(s.From, s.To, s.Pairs, s.Gained, s.Lost, chance(s.P))
		}
		tables = append(tables, t)
	}
	return tables
}

func severities(title string, all []score.Severity) []*Table {
	t := newTable("severity", title, "condition", "answered", "unreadable", "R²", "Spearman", "predictions", "Spearman on executed error")
	families := newTable("severity-families", "By family", "condition", "family", "Spearman")
	for _, s := range all {
		row := []any{s.Condition, share(s.Answered, s.Trials), s.Unreadable}
		if s.Unreadable < s.Answered {
			row = append(row, optional(s.R2), decimal(s.Spearman), decimal(s.Range[0])+"–"+decimal(s.Range[1]), decimal(s.Executed))
		}
		t.add(row...)
		for _, family := range slices.Sorted(maps.Keys(s.Families)) {
			families.add(s.Condition, family, decimal(s.Families[family]))
		}
	}
	return []*Table{t, families}
}

func fields(title string, all []score.Fields) *Table {
	t := newTable("fields", title, "condition", "answered", "unreadable", "exact match", "95% interval", "precision", "recall", "target found", "most often wrong")
	for _, f := range all {
		wrong := slices.Sorted(maps.Keys(f.FalsePositives))
		slices.SortStableFunc(wrong, func(a, b string) int { return cmp.Compare(f.FalsePositives[b], f.FalsePositives[a]) })
		wrong = wrong[:min(len(wrong), 3)]
		for i, name := range wrong {
			wrong[i] = fmt.Sprintf("%.30s (%d)", name, f.FalsePositives[name])
		}
		t.add(f.Condition, share(f.Answered, f.Trials), f.Unreadable, rate(f.Exact), fmt.Sprintf("%.0f–%.0f%%", 100*f.Interval[0], 100*f.Interval[1]),
			rate(f.Precision), rate(f.Recall), rate(f.Target), strings.Join(wrong, ", "))
	}
	return t
}

func rate(r score.Rate) string {
	if r.Of == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f%% (%s)", 100*float64(r.Hits)/float64(r.Of), share(r.Hits, r.Of))
}

func optional(x *float64) string {
	if x == nil {
		return "undefined"
	}
	return decimal(*x)
}
