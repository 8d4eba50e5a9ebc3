package judge

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/stats"
)

// TrackA scores severities. A constant prediction scores zero.
type TrackA struct {
	Spearman float64 `json:"spearman"`
	R2       float64 `json:"r2"` // of the best straight line
}

// TrackB scores rankings of edges, on the instances where some edge is to blame.
type TrackB struct {
	P1 float64 `json:"p_at_1"`
	P3 float64 `json:"p_at_3"`
	P5 float64 `json:"p_at_5"`
}

// TrackC scores repairs, on the instances that fail.
type TrackC struct {
	// Reduction is the mean share of the error removed, at budgets 1, 2, 3, 5 and 8.
	Reduction [len(instance.Budgets)]float64 `json:"reduction"`
	// BestFirst is the reduction from the best single repair, or from none where all do harm.
	BestFirst    float64 `json:"best_first"`
	FirstRepairs `json:",inline"`
}

// FirstRepairs counts instances by what one repair did to them.
type FirstRepairs struct {
	Failing    int `json:"failing"`
	Harmed     int `json:"harmed"`           // the error grew by more than 1%
	Helpable   int `json:"helpable"`         // the best repair takes off more than 1%
	GainsNear  int `json:"gains_near_best"`  // of the helpable: this one gains at least 95% of that
	LeavesNear int `json:"leaves_near_best"` // of the failing: it leaves at most 5% more error than the best
}

// material is the share of the error below which a repair neither helps nor harms.
const material = 0.01

func (f *FirstRepairs) count(gain, best float64) {
	f.Failing++
	if gain < -material {
		f.Harmed++
	}
	if 1-gain <= 1.05*(1-best) {
		f.LeavesNear++
	}
	if best > material {
		f.Helpable++
		if gain >= 0.95*best {
			f.GainsNear++
		}
	}
}

func (f *FirstRepairs) add(other FirstRepairs) {
	f.Failing += other.Failing
	f.Harmed += other.Harmed
	f.Helpable += other.Helpable
	f.GainsNear += other.GainsNear
	f.LeavesNear += other.LeavesNear
}

// scale is applied to both sides before R² is taken.
type scale func(float64) float64

func linear(x float64) float64 { return x }

// logarithmic suits executed errors, which span many powers of ten.
func logarithmic(x float64) float64 { return math.Copysign(math.Log1p(math.Abs(x)), x) }

func trackA(attempts []attempt, s scale) *TrackA {
	var said, actual []float64
	for _, t := range attempts {
		if t.Severity == nil {
			return nil
		}
		said, actual = append(said, s(*t.Severity)), append(actual, s(t.severity))
	}
	r := stats.Pearson(said, actual)
	return &TrackA{Spearman: stats.Spearman(said, actual), R2: r * r}
}

// noise is the blame that floating point alone can make.
const noise = 1e-9

func trackB(attempts []attempt) *TrackB {
	var rows [][]float64
	for _, t := range attempts {
		if t.Edges == nil {
			return nil
		}
		if slices.Max(t.blame) > noise {
			rows = append(rows, []float64{precision(t.Edges, t.blame, 1), precision(t.Edges, t.blame, 3), precision(t.Edges, t.blame, 5)})
		}
	}
	return meanB(rows)
}

// precision is the share of the true top k that the first k edges name. An edge that ties with the
// kth counts, and a blameless edge is never among the top.
func precision(edges []int, blame []float64, k int) float64 {
	guilty := slices.DeleteFunc(slices.Sorted(slices.Values(blame)), func(b float64) bool { return b <= noise })
	top, hits := min(k, len(guilty)), 0
	for _, e := range edges[:min(k, len(edges))] {
		if blame[e] >= guilty[len(guilty)-top]*(1-noise) {
			hits++
		}
	}
	return float64(hits) / float64(top)
}

func trackC(attempts []attempt) *TrackC {
	var rows [][]float64
	var first FirstRepairs
	for _, t := range attempts {
		if t.Repairs == nil {
			return nil
		}
		if !t.failing() {
			continue
		}
		var row []float64
		for _, k := range instance.Budgets {
			row = append(row, t.gain(t.Plan(k)))
		}
		first.count(row[0], t.bestGain)
		rows = append(rows, append(row, t.bestGain))
	}
	return meanC(rows, first)
}

// average is the mean of each track over the families that have it.
func average(families []Scores) Scores {
	var a, b, c [][]float64
	var first FirstRepairs
	for _, s := range families {
		if s.A != nil {
			a = append(a, []float64{s.A.Spearman, s.A.R2})
		}
		if s.B != nil {
			b = append(b, []float64{s.B.P1, s.B.P3, s.B.P5})
		}
		if s.C != nil {
			c = append(c, append(s.C.Reduction[:], s.C.BestFirst))
			first.add(s.C.FirstRepairs)
		}
	}
	overall := Scores{B: meanB(b), C: meanC(c, first)}
	if m := mean(a); m != nil {
		overall.A = &TrackA{Spearman: m[0], R2: m[1]}
	}
	return overall
}

func meanB(rows [][]float64) *TrackB {
	m := mean(rows)
	if m == nil {
		return nil
	}
	return &TrackB{P1: m[0], P3: m[1], P5: m[2]}
}

func meanC(rows [][]float64, first FirstRepairs) *TrackC {
	m, n := mean(rows), len(instance.Budgets)
	if m == nil {
		return nil
	}
	return &TrackC{Reduction: [len(instance.Budgets)]float64(m), BestFirst: m[n], FirstRepairs: first}
}

// mean returns the mean of each column, or nil if there is no row.
func mean(rows [][]float64) []float64 {
	if len(rows) == 0 {
		return nil
	}
	sum := make([]float64, len(rows[0]))
	for _, row := range rows {
		floats.Add(sum, row)
	}
	floats.Scale(1/float64(len(rows)), sum)
	return sum
}
