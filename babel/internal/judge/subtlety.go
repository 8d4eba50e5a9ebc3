package judge

import (
	"math"

	"gonum.org/v1/gonum/interp"
)

// Band is a range of subtlety, as in section 7.1.
type Band string

// The bands, by the size of the executed error.
const (
	High     Band = "high"     // under 1%
	Medium   Band = "medium"   // 1% to 10%
	Low      Band = "low"      // more
	Coherent Band = "coherent" // none, and so no subtlety
)

// BandOf returns the band of an executed error.
func BandOf(executed float64) Band {
	switch {
	case executed <= noise:
		return Coherent
	case executed < 0.01:
		return High
	case executed <= 0.1:
		return Medium
	}
	return Low
}

// subtlety scores how easily an error escapes review. The paper gives no formula, only the scores
// of some sizes of error, so this joins those by straight lines on a logarithmic scale.
func subtlety(executed float64) float64 {
	var line interp.PiecewiseLinear
	_ = line.Fit([]float64{-3, -2, -1, 0, 3}, []float64{0.95, 0.85, 0.6, 0.3, 0}) // it never returns an error
	return line.Predict(math.Log10(executed))
}

// Subtlety is that of one instance.
type Subtlety struct {
	ID    string  `json:"id"`
	Band  Band    `json:"band"`
	Score float64 `json:"score"`
	Error float64 `json:"executed_error"`
}

// Subtleties returns those of the instances that have some error.
func (j *Judge) Subtleties() (all []Subtlety) {
	for _, a := range j.executed {
		if band := BandOf(a.severity); band != Coherent {
			all = append(all, Subtlety{a.in.ID, band, subtlety(a.severity), a.severity})
		}
	}
	return all
}
