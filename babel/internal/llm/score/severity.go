package score

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bulla/babel/internal/stats"
)

// Severity scores predictions against the paper's holonomy. An answer with no number in it is left out.
type Severity struct {
	Count
	// R2 takes the predictions as they are, with no line fitted, so a wrong scale makes it negative.
	// It is absent if the truth does not vary.
	R2       *float64           `json:"r2"`
	Spearman float64            `json:"spearman"`
	Families map[string]float64 `json:"spearman_by_family"`
	Executed float64            `json:"spearman_executed"` // against executed error
	Range    [2]float64         `json:"range"`             // of the predictions
}

func severity(c condition) Severity {
	s := Severity{Count: c.Count, Families: map[string]float64{}}
	type sample struct{ said, holonomy []float64 }
	var all sample
	var executed []float64
	families := map[string]sample{}
	for _, a := range c.answers {
		value, ok := readSeverity(a.text)
		if !ok {
			s.Unreadable++
			continue
		}
		with := func(s sample) sample { return sample{append(s.said, value), append(s.holonomy, a.Key.Holonomy)} }
		all, families[a.Key.Family], executed = with(all), with(families[a.Key.Family]), append(executed, a.Key.Executed)
	}
	if len(executed) == 0 {
		return s
	}
	if r2 := stat.RSquaredFrom(all.said, all.holonomy, nil); !math.IsNaN(r2) && !math.IsInf(r2, 0) {
		s.R2 = &r2
	}
	s.Spearman, s.Executed = stats.Spearman(all.said, all.holonomy), stats.Spearman(all.said, executed)
	s.Range = [2]float64{slices.Min(all.said), slices.Max(all.said)}
	for name, family := range families {
		s.Families[name] = stats.Spearman(family.said, family.holonomy)
	}
	return s
}
