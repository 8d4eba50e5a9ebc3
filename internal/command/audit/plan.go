package audit

import (
	"cmp"
	"slices"

	"bulla/internal/command/diagnose"
	"bulla/internal/command/sheet"
	"bulla/internal/seam"
)

// Plan ranks the known disagreements. An audit does not know which tool feeds which, so it takes
// each two fields of a seam on different servers for a link. Their conventions belong to the
// fields, so every cycle cancels and only the links count.
type Plan struct {
	Severity   sheet.Score `json:"severity"` // the mean distortion of the links with both ends known
	WorstSeams []Clash     `json:"worst_seams"`
	Repairs    []Repair    `json:"repairs"`
}

// Clash is the links between two conventions.
type Clash struct {
	Dimension   string      `json:"dimension"`
	Conventions [2]string   `json:"conventions"`
	Links       int         `json:"n_links"`
	Distortion  sheet.Score `json:"distortion"`
	Frustration sheet.Score `json:"frustration"` // their part of the severity
}

// Repair is a field whose values to convert, which mends all of its links.
type Repair struct {
	diagnose.Field
	Dimension  string      `json:"dimension"`
	Convention string      `json:"convention"`
	Gain       sheet.Score `json:"gain"` // the fall in severity, once the repairs before it are made
}

func plan(seams []*seam.Seam, budget int) *Plan {
	p, links := new(Plan), 0
	counts := make([]seam.Census, len(seams))
	for i, on := range seams {
		counts[i] = on.Count()
		for _, clash := range pairs(counts[i]) {
			if links += clash.Links; clash.Links > 0 && clash.Distortion > 0 {
				p.WorstSeams = append(p.WorstSeams, clash)
			}
		}
	}
	for i := range p.WorstSeams {
		clash := &p.WorstSeams[i]
		clash.Frustration = clash.Distortion * sheet.Score(clash.Links) / sheet.Score(links)
		p.Severity += clash.Frustration
	}
	slices.SortStableFunc(p.WorstSeams, func(a, b Clash) int { return cmp.Compare(b.Frustration, a.Frustration) })

	mended := map[*seam.Side]int{}
	for range budget {
		c, side := mostHarmful(counts, mended)
		if side == nil {
			break
		}
		gain := sheet.Score(c.Harm(side) / float64(links))
		p.Repairs = append(p.Repairs, Repair{named(side.Places[mended[side]]), c.Dimension, side.Convention, gain})
		c.Add(side, -1)
		mended[side]++
	}
	return p
}

// mostHarmful returns the side whose next field it pays most to mend, or nil if none does.
func mostHarmful(counts []seam.Census, mended map[*seam.Side]int) (in seam.Census, worst *seam.Side) {
	most := 0.0
	for _, c := range counts {
		for _, side := range c.Sides {
			if harm := c.Harm(side); harm > most && mended[side] < side.Fields {
				in, worst, most = c, side, harm
			}
		}
	}
	return in, worst
}

// pairs counts the links between each two conventions, and those within each one.
func pairs(c seam.Census) (all []Clash) {
	ends := map[[2]string]int{}
	for _, side := range c.Sides {
		for _, other := range c.Conventions() {
			ends[[2]string{side.Convention, other}] += side.Fields * c.Partners(side, other)
		}
	}
	for i, a := range c.Conventions() {
		for _, b := range c.Conventions()[i:] {
			pair := [2]string{a, b}
			if a == b {
				ends[pair] /= 2 // each was met from both ends
			}
			all = append(all, Clash{Dimension: c.Dimension, Conventions: pair, Links: ends[pair], Distortion: sheet.Score(c.Distortion(a, b))})
		}
	}
	return all
}
