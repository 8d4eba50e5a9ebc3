package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"bulla/internal/command/sheet"
	"bulla/internal/output/terminal"
	"bulla/manifests"
	"bulla/rank"
)

// Cycles can take more than linear time and memory, so these have limits. Each is reached within about a second.
const (
	maxLinks      = 20_000     // rows with a map
	maxCycleSteps = 4_000_000  // the sum of the lengths of the cycles
	maxArithmetic = 20_000_000 // as rank counts it
	maxPlanSteps  = 15_000_000 // walked along cycles to plan repairs
)

// Flow is what the maps say about values that travel along the edges.
type Flow struct {
	Severity   sheet.Score `json:"severity"`
	WorstSeams []Mismatch  `json:"worst_seams"` // all that change a value's meaning, the worst first
	NCycles    int         `json:"n_cycles"`
	Holonomy   []Cycle     `json:"holonomy"`   // the cycles whose maps do not cancel
	Unmapped   int         `json:"n_unmapped"` // rows left out, since their map is not known
	Repairs    []Repair    `json:"repairs"`

	budget int
	kinds  map[row]sheet.Kind // of the rows that have a map
}

// Map is an affine map, in exact fractions. It is empty for a mismatch that is not one.
type Map struct {
	Scale  string `json:"scale,omitempty"`
	Offset string `json:"offset,omitempty"`
}

// Mismatch is a seam that changes the meaning of a value.
type Mismatch struct {
	Seam
	Written string `json:"from_convention,omitempty"`
	Read    string `json:"to_convention,omitempty"`
	Map
	Frustration sheet.Score `json:"frustration"`
}

// Cycle is a way round, and the map that a value has suffered once it is back.
type Cycle struct {
	Dimension string   `json:"dimension"`
	Tools     []string `json:"tools"`
	Map
}

// Repair is a seam to bridge. Those of one set help only together, and share its gain.
type Repair struct {
	Seam
	Set  int         `json:"set"`
	Gain sheet.Score `json:"gain"`
}

func spell(m rank.Map) Map { return Map{m.Scale().RatString(), m.Offset().RatString()} }

func (c *Composition) flow(pack *manifests.Pack, budget int) (*Flow, error) {
	weights, err := c.readWeights()
	if err := cmp.Or(c.checkConventions(pack), err); err != nil {
		return nil, err
	}
	f := &Flow{budget: budget, kinds: map[row]sheet.Kind{}}
	var network rank.Network
	network.LimitArithmetic(maxArithmetic)
	var links []Mismatch // by id
	var mismatched []int
	for _, r := range c.rows {
		m, effect, err := c.mapOf(pack, r)
		switch {
		case err != nil:
			return nil, err
		case effect == unknown:
			f.Unmapped++
			continue
		case len(links) == maxLinks:
			return nil, fmt.Errorf("%s: at most %d dimensions of edges may have maps or conventions", c.path, maxLinks)
		}
		weight, weighed := weights[r.Name.text]
		link := rank.Link{From: r.from, To: r.to, Field: r.Name.text, Map: m, Weight: weight, Bounded: !weighed}
		about := Mismatch{Seam: r.seam()}
		about.Written, about.Read = c.conventions(r)
		if effect == mapped {
			about.Map = spell(m)
		} else {
			link.Field = "\x00" + strconv.Itoa(len(links)) // on no cycle, since it has no map to compose
		}
		id := network.Add(link)
		if err := withinLimits(&network); err != nil {
			return nil, fmt.Errorf("%s: %w", c.path, err)
		}
		links, f.kinds[r] = append(links, about), sheet.Agreement
		if !m.IsIdentity() {
			mismatched, f.kinds[r] = append(mismatched, id), sheet.Disagreement
		}
	}
	if len(links) == 0 && budget == 0 {
		return nil, nil
	}
	repairs, finished := network.RepairsWithin(budget, maxPlanSteps)
	if !finished {
		return nil, fmt.Errorf("%s: too many cycles or links for --budget %d: planning reached its limit of %d steps after %s; give a smaller budget, or none",
			c.path, budget, maxPlanSteps, terminal.Count(len(repairs), "repair"))
	}
	for _, r := range repairs {
		f.Repairs = append(f.Repairs, Repair{links[r.Link].Seam, r.Set + 1, sheet.Score(r.Gain)})
	}
	f.measure(&network, links, mismatched)
	return f, nil
}

func withinLimits(network *rank.Network) error {
	switch {
	case network.Steps() > maxCycleSteps:
		return fmt.Errorf("its cycles are too long: together they may have at most %d steps", maxCycleSteps)
	case network.OverLimit():
		return errors.New("its maps compose to fractions that are too long to work out exactly: give them fewer digits, or shorten the chains of them")
	}
	return nil
}

func (f *Flow) measure(network *rank.Network, links []Mismatch, mismatched []int) {
	f.Severity = sheet.Score(network.Severity())
	frustration := network.Frustration()
	for _, id := range mismatched {
		links[id].Frustration = sheet.Score(frustration[id])
		f.WorstSeams = append(f.WorstSeams, links[id])
	}
	slices.SortStableFunc(f.WorstSeams, func(a, b Mismatch) int { return cmp.Compare(b.Frustration, a.Frustration) })
	for _, c := range network.Cycles() {
		if f.NCycles++; !c.Holonomy.IsIdentity() {
			f.Holonomy = append(f.Holonomy, describe(c, links))
		}
	}
}

func describe(c rank.Cycle, links []Mismatch) Cycle {
	described := Cycle{Dimension: links[c.Steps[0].Link].Dimension, Map: spell(c.Holonomy)}
	for _, step := range c.Steps {
		if l := links[step.Link]; step.Backward {
			described.Tools = append(described.Tools, l.ToTool)
		} else {
			described.Tools = append(described.Tools, l.FromTool)
		}
	}
	return described
}
