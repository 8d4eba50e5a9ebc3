// Package judge scores predictions against the two ground truths. It alone can reach them.
package judge

import (
	"context"
	"slices"
	"strconv"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/judge/internal/truth"
	"bulla/babel/internal/parallel"
)

// Judge knows both truths about some instances.
type Judge struct{ executed, holonomy []answer }

// answer is one truth about one instance.
type answer struct {
	in       *instance.Instance
	loss     instance.Loss
	severity float64
	blame    []float64
	bestGain float64 // the share of severity that the best single repair takes off, by brute force
}

// New works out the truths.
func New(ctx context.Context, instances []*instance.Instance, seed uint64) (*Judge, error) {
	solve := func(model func(*instance.Instance, string) instance.Loss) ([]answer, error) {
		return parallel.Map(ctx, instances, func(_ context.Context, in *instance.Instance) (answer, error) {
			loss := model(in, strconv.FormatUint(seed, 10))
			a := answer{in: in, loss: loss, severity: in.Mean(loss, nil), blame: truth.Blame(in, loss)}
			if a.failing() {
				a.bestGain = a.gain(in.Greedy(loss, 1))
			}
			return a, nil
		})
	}
	executed, err := solve(truth.Executed)
	if err != nil {
		return nil, err
	}
	holonomy, err := solve(truth.Holonomy)
	return &Judge{executed: executed, holonomy: holonomy}, err
}

// Severities returns the two truths of track A for one instance, and spends nothing on the other tracks.
func Severities(in *instance.Instance, seed uint64) (executed, holonomy float64) {
	label := strconv.FormatUint(seed, 10)
	return in.Mean(truth.Executed(in, label), nil), in.Mean(truth.Holonomy(in, label), nil)
}

// failing reports whether there is enough error to repair. The threshold is the paper's.
func (a answer) failing() bool { return a.severity > 0.005 }

// gain is the share of the error that repairs take off. A bridge can multiply the error by
// thousands, so harm is cut off at doubling: else one instance would decide a mean.
func (a answer) gain(repairs []instance.Repair) float64 {
	return max(-1, 1-a.in.Mean(a.loss, repairs)/a.severity)
}

// Result is how one method did.
type Result struct {
	Method   string    `json:"method"`
	Executed Breakdown `json:"executed"`
	Holonomy Breakdown `json:"holonomy"`
}

// Breakdown holds the scores on one truth.
type Breakdown struct {
	// Overall is the mean over families, as in the paper.
	Overall  Scores            `json:"overall"`
	Pooled   *TrackA           `json:"pooled,omitzero"` // over all instances at once
	Families map[string]Scores `json:"families"`
	// Bands pools the instances by their subtlety. Only executed error has them.
	Bands map[Band]Scores `json:"subtlety,omitempty"`
}

// Scores holds the tracks that a method entered.
type Scores struct {
	A *TrackA `json:"prediction,omitzero"`
	B *TrackB `json:"localization,omitzero"`
	C *TrackC `json:"repair,omitzero"`
}

// Score grades predictions, which must be valid and in the order of the instances.
func (j *Judge) Score(method string, predictions []instance.Prediction) Result {
	executed := attempts(j.executed, predictions)
	r := Result{Method: method, Executed: breakdown(executed, logarithmic), Holonomy: breakdown(attempts(j.holonomy, predictions), linear)}
	r.Executed.Bands, _ = scoreBy(executed, func(t attempt) Band { return BandOf(t.severity) }, logarithmic)
	return r
}

// Errors returns the executed error of each instance.
func (j *Judge) Errors() (all []float64) {
	for _, a := range j.executed {
		all = append(all, a.severity)
	}
	return all
}

// Executed returns the means over families on executed error alone.
func (j *Judge) Executed(predictions []instance.Prediction) Scores {
	return breakdown(attempts(j.executed, predictions), logarithmic).Overall
}

// attempt is a prediction beside its answer.
type attempt struct {
	answer
	instance.Prediction
}

func attempts(answers []answer, predictions []instance.Prediction) []attempt {
	all := make([]attempt, len(answers))
	for i, a := range answers {
		all[i] = attempt{a, predictions[i]}
	}
	return all
}

func breakdown(all []attempt, s scale) Breakdown {
	families, each := scoreBy(all, func(t attempt) string { return t.in.Family }, s)
	return Breakdown{Overall: average(each), Pooled: trackA(all, s), Families: families}
}

// scoreBy scores each group of attempts, and gives the scores in order of appearance too.
func scoreBy[K comparable](all []attempt, key func(attempt) K, s scale) (byKey map[K]Scores, each []Scores) {
	byKey = map[K]Scores{}
	for _, t := range all {
		if _, done := byKey[key(t)]; done {
			continue
		}
		group := slices.DeleteFunc(slices.Clone(all), func(other attempt) bool { return key(other) != key(t) })
		scores := Scores{A: trackA(group, s), B: trackB(group), C: trackC(group)}
		byKey[key(t)], each = scores, append(each, scores)
	}
	return byKey, each
}
