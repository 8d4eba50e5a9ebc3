// Package bench runs methods on instances and has them judged.
package bench

import (
	"context"
	"slices"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/judge"
	"bulla/babel/internal/method"
	"bulla/babel/internal/parallel"
)

// Results is how some methods did on one split.
type Results struct {
	Split     string         `json:"split"`
	Seed      uint64         `json:"seed"`
	Instances int            `json:"instances"`
	Methods   []judge.Result `json:"methods"`

	Families []string         `json:"families"` // in order
	Subtlety []judge.Subtlety `json:"subtlety"`
}

// Census counts the cycles of a set of instances, and those whose exact holonomy is not the identity.
type Census struct {
	Set                        string
	Instances, Cycles, Twisted int
}

// Of returns the result of one method, which is empty if it did not run.
func (r *Results) Of(name string) judge.Result {
	for _, m := range r.Methods {
		if m.Method == name {
			return m
		}
	}
	return judge.Result{}
}

// Run scores methods on instances of one split.
func Run(ctx context.Context, instances []*instance.Instance, seed uint64, methods []method.Method) (*Results, error) {
	j, err := judge.New(ctx, instances, seed)
	if err != nil {
		return nil, err
	}
	results := &Results{Split: instances[0].Split, Seed: seed, Instances: len(instances), Subtlety: j.Subtleties()}
	for _, in := range instances {
		if !slices.Contains(results.Families, in.Family) {
			results.Families = append(results.Families, in.Family)
		}
	}
	for _, m := range methods {
		predictions, err := Predict(ctx, instances, m)
		if err != nil {
			return nil, err
		}
		results.Methods = append(results.Methods, j.Score(m.Name, predictions))
	}
	return results, nil
}

// Predict returns a method's prediction for each instance.
func Predict(ctx context.Context, instances []*instance.Instance, m method.Method) ([]instance.Prediction, error) {
	return parallel.Map(ctx, instances, func(_ context.Context, in *instance.Instance) (instance.Prediction, error) {
		p := m.Predict(in)
		p.ID = in.ID
		return p, nil
	})
}
