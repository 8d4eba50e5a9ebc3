package score

import (
	"slices"
	"strings"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/stats"
)

// Rate is some hits out of some tries.
type Rate struct {
	Hits int `json:"hits"`
	Of   int `json:"of"`
}

func (r Rate) with(hit bool) Rate {
	if hit {
		r.Hits++
	}
	r.Of++
	return r
}

// Fields scores lists of fields by name. An answer with no list in it finds nothing, and is never exact.
type Fields struct {
	Count
	Exact          Rate           `json:"exact"`
	Interval       [2]float64     `json:"exact_interval"` // 95%, by bootstrap
	Precision      Rate           `json:"precision"`
	Recall         Rate           `json:"recall"`
	Target         Rate           `json:"target,omitzero"` // how often the experiment's own field is named
	FalsePositives map[string]int `json:"false_positives"`
}

// names reports whether the answer lists a field.
func (a answered) names(field string) bool {
	named, _ := readFields(a.text)
	return slices.Contains(named, field)
}

func fields(c condition) Fields {
	f := Fields{Count: c.Count, FalsePositives: map[string]int{}}
	exact := make([]float64, len(c.answers))
	for i, a := range c.answers {
		named, ok := readFields(a.text)
		if !ok {
			f.Unreadable++
		} else if slices.Equal(named, slices.Sorted(slices.Values(a.Key.Fields))) {
			exact[i] = 1
		}
		f.Exact = f.Exact.with(exact[i] == 1)
		for _, name := range named {
			right := slices.Contains(a.Key.Fields, name)
			if f.Precision = f.Precision.with(right); !right {
				f.FalsePositives[name]++
			}
		}
		for _, name := range a.Key.Fields {
			f.Recall = f.Recall.with(slices.Contains(named, name))
		}
		if a.Key.Target != "" {
			f.Target = f.Target.with(slices.Contains(named, a.Key.Target))
		}
	}
	f.Interval[0], f.Interval[1] = stats.Bootstrap(instance.Rand("bootstrap"), exact)
	return f
}

// Vocabulary says which blind spots a model finds: those with "path" in their name, and the others.
type Vocabulary struct {
	Path      Rate            `json:"path_family"`
	Other     Rate            `json:"other"`
	OddsRatio *float64        `json:"odds_ratio"` // absent if it would divide by 0
	P         float64         `json:"p"`          // by Fisher's exact test
	ByName    map[string]Rate `json:"by_name"`
}

func vocabulary(c condition) *Vocabulary {
	v := &Vocabulary{ByName: map[string]Rate{}}
	for _, a := range c.answers {
		for _, name := range a.Key.Fields {
			family, found := &v.Other, a.names(name)
			if strings.Contains(name, "path") {
				family = &v.Path
			}
			*family, v.ByName[name] = family.with(found), v.ByName[name].with(found)
		}
	}
	pathMisses, otherMisses := v.Path.Of-v.Path.Hits, v.Other.Of-v.Other.Hits
	if against := pathMisses * v.Other.Hits; against > 0 {
		v.OddsRatio = new(float64(v.Path.Hits*otherMisses) / float64(against))
	}
	v.P = stats.Fisher(v.Path.Hits, pathMisses, v.Other.Hits, otherMisses)
	return v
}

// Shift compares two conditions on the same compositions.
type Shift struct {
	From   string  `json:"from"`
	To     string  `json:"to"`
	Pairs  int     `json:"pairs"`
	Gained int     `json:"gained"` // the target is named only in the second
	Lost   int     `json:"lost"`
	P      float64 `json:"p"` // by McNemar's exact test
}

func shifts(conditions []condition) (all []Shift) {
	found := map[string]map[string]bool{} // by condition and case
	for _, c := range conditions {
		found[c.Condition] = map[string]bool{}
		for _, a := range c.answers {
			found[c.Condition][a.Case] = a.names(a.Key.Target)
		}
	}
	for _, s := range []Shift{{From: "baseline", To: "swap"}, {From: "baseline", To: "mask"}, {From: "flat_baseline", To: "flat_swap"}} {
		changes := map[[2]bool]int{}
		for name, before := range found[s.From] {
			if after, both := found[s.To][name]; both {
				s.Pairs++
				changes[[2]bool{before, after}]++
			}
		}
		s.Gained, s.Lost = changes[[2]bool{false, true}], changes[[2]bool{true, false}]
		s.P = stats.McNemar(s.Gained, s.Lost)
		all = append(all, s)
	}
	return all
}
