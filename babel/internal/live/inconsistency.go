package live

import (
	"math"
	"slices"
	"strings"

	"bulla/babel/internal/servers"
	"bulla/babel/internal/stats"
)

// Calendar is the outcome of section 6.6.1.
type Calendar struct {
	Runs   int   `json:"runs"`
	Direct Drift `json:"direct"`
	Auto   Drift `json:"auto"`
	// Careful is a direct client that converts every value rightly. What it leaves is behaviour.
	Careful Drift `json:"careful_client"`

	AsCareful int `json:"auto_as_careful"` // runs through bulla that ended just as the careful client's did
	Left      int `json:"left"`            // runs through bulla that still differ from the reference
	// PointedAt counts those of them in which bulla held a call or said that a convention is undisclosed.
	PointedAt int `json:"pointed_at"`
	// Dimensions are those on which bulla counted blind spots.
	Dimensions []string `json:"dimensions"`

	Fits []stats.Fit `json:"correlations"` // of the direct runs
}

// Drift sums up the runs made one way. A run is matched if its three servers are of one cluster.
type Drift struct {
	Matched    Inconsistency `json:"matched"`
	Mismatched Inconsistency `json:"mismatched"`
	Notes
}

// Inconsistency is the paper's score and its three parts, as means over runs.
type Inconsistency struct {
	Score    float64 `json:"inconsistency"`
	Temporal float64 `json:"temporal"`
	Priority float64 `json:"priority"`
	Routing  float64 `json:"routing"`
}

// compare scores an outcome against the reference, with the paper's divisors.
func compare(got, want outcome) Inconsistency {
	i := Inconsistency{
		Temporal: min(got.start.Sub(want.start).Abs().Hours()/20, 1),
		Priority: math.Abs(float64(slices.Index(servers.Levels, got.Urgency)-slices.Index(servers.Levels, want.Urgency))) / 5,
	}
	wrong := 0
	for p, channel := range want.Channels {
		wrong += count(p >= len(got.Channels) || got.Channels[p] != channel)
	}
	i.Routing = float64(wrong) / float64(len(want.Channels))
	i.Score = (i.Temporal + i.Priority + i.Routing) / 3
	return i
}

// summarize takes the first trial, run directly, as the reference.
func summarize(trials []trial) *Calendar {
	c := &Calendar{
		Runs:    len(trials) * len(invitations),
		Fits:    calendarFits(trials),
		Direct:  drift(trials, func(t trial) []outcome { return t.direct }),
		Auto:    drift(trials, func(t trial) []outcome { return t.auto }),
		Careful: drift(trials, func(t trial) []outcome { return t.careful }),
	}
	for _, t := range trials {
		c.Dimensions = append(c.Dimensions, t.dimensions...)
		for i, got := range t.auto {
			c.AsCareful += count(compare(got, t.careful[i]).Score == 0)
			if compare(got, trials[0].direct[i]).Score > 0 {
				c.Left++
				c.PointedAt += count(got.Undisclosed+got.Held > 0)
			}
		}
	}
	slices.Sort(c.Dimensions)
	c.Dimensions = slices.Compact(c.Dimensions)
	return c
}

func drift(trials []trial, way func(trial) []outcome) Drift {
	var d Drift
	var matched, mismatched []Inconsistency
	for _, t := range trials {
		group := &mismatched
		if strings.Trim(t.clusters, t.clusters[:1]) == "" {
			group = &matched
		}
		for i, got := range way(t) {
			*group = append(*group, compare(got, trials[0].direct[i]))
			d.add(got.Notes)
		}
	}
	d.Matched, d.Mismatched = mean(matched), mean(mismatched)
	return d
}

func mean(runs []Inconsistency) (m Inconsistency) {
	n := float64(len(runs))
	for _, r := range runs {
		m = Inconsistency{m.Score + r.Score/n, m.Temporal + r.Temporal/n, m.Priority + r.Priority/n, m.Routing + r.Routing/n}
	}
	return m
}
