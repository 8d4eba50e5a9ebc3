// Package stats holds the statistics that the two papers report.
package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// Pearson returns the linear correlation, or 0 if either side is constant.
func Pearson(x, y []float64) float64 {
	r := stat.Correlation(x, y, nil)
	if math.IsNaN(r) || slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
		return 0
	}
	return r
}

// Spearman returns the correlation of the ranks.
func Spearman(x, y []float64) float64 { return Pearson(ranks(x), ranks(y)) }

// ranks gives equal values the mean of their places.
func ranks(values []float64) []float64 {
	sorted, out := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, v := range values {
		first, _ := slices.BinarySearch(sorted, v)
		last := first
		for last+1 < len(sorted) && sorted[last+1] == v {
			last++
		}
		out[i] = float64(first+last) / 2
	}
	return out
}

// Fit says how well one figure predicts an error.
type Fit struct {
	Predictor string  `json:"predictor"`
	Target    string  `json:"target"`
	N         int     `json:"n"`
	Spearman  float64 `json:"spearman"`
	P         float64 `json:"p"`
	R2        float64 `json:"r2_log"` // of the best straight line to log(1 + error)
}

// Correlate sets a predictor's values against the errors.
func Correlate(predictor, target string, values, errors []float64) Fit {
	logs := make([]float64, len(errors))
	for i, e := range errors {
		logs[i] = math.Log1p(e)
	}
	rho, r := Spearman(values, errors), Pearson(values, logs)
	return Fit{predictor, target, len(errors), rho, significance(rho, len(errors)), r * r}
}

// significance returns the two-sided p-value of a correlation among n pairs, by Student's t.
func significance(r float64, n int) float64 {
	if n < 3 {
		return 1
	}
	freedom := float64(n - 2)
	return 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.CDF(-math.Abs(r)*math.Sqrt(freedom/max(1-r*r, 0)))
}

// Bootstrap returns the 95% interval of a mean, from 10,000 resamples. There must be some values.
func Bootstrap(r *rand.Rand, values []float64) (low, high float64) {
	means := make([]float64, 10_000)
	for i := range means {
		for range values {
			means[i] += values[r.IntN(len(values))]
		}
		means[i] /= float64(len(values))
	}
	slices.Sort(means)
	return stat.Quantile(0.025, stat.Empirical, means, nil), stat.Quantile(0.975, stat.Empirical, means, nil)
}

// Fisher returns the two-sided p-value of Fisher's exact test on the table with rows a b and c d.
func Fisher(a, b, c, d int) float64 {
	choose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	chance := func(x int) float64 { return math.Exp(choose(a+b, x) + choose(c+d, a+c-x) - choose(a+b+c+d, a+c)) }
	p := 0.0
	for x := max(0, a-d); x <= min(a+b, a+c); x++ {
		if chance(x) <= chance(a)*(1+1e-7) { // as unlikely as the table seen, but for rounding
			p += chance(x)
		}
	}
	return min(p, 1)
}

// McNemar returns the two-sided p-value of the exact test on pairs that changed one way or the other.
func McNemar(gained, lost int) float64 {
	return min(1, 2*distuv.Binomial{N: float64(gained + lost), P: 0.5}.CDF(float64(min(gained, lost))))
}
