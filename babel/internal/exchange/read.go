package exchange

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/jsonl"
)

// Read decodes a file of predictions and returns them in the order of the instances. Every instance
// must have one, and all must enter the same tracks: else a method could skip what it finds hard.
func Read(r io.Reader, instances []*instance.Instance) ([]instance.Prediction, error) {
	predictions := make([]instance.Prediction, len(instances))
	if err := jsonl.Read(r, func(line predictionLine) error { return line.place(instances, predictions) }); err != nil {
		return nil, err
	}
	return predictions, complete(instances, predictions)
}

// place checks a prediction and puts it where its instance is.
func (p predictionLine) place(instances []*instance.Instance, predictions []instance.Prediction) error {
	if err := jsonl.CheckVersion(p.Version, version); err != nil {
		return err
	}
	i := slices.IndexFunc(instances, func(in *instance.Instance) bool { return in.ID == p.ID })
	switch {
	case i < 0:
		return fmt.Errorf("no instance has the id %q: use the flags that it was exported with", p.ID)
	case predictions[i].ID != "":
		return fmt.Errorf("a second prediction for %s", p.ID)
	case p.Plans != nil && p.Repairs == nil:
		return errors.New(`"plans" needs "repairs" beside it, for the budgets that it leaves out`)
	case tracks(p.Prediction) == [3]bool{}:
		return errors.New(`it has none of "severity", "edges" and "repairs"`)
	}
	predictions[i] = p.Prediction
	return check(instances[i], p.Prediction)
}

func check(in *instance.Instance, p instance.Prediction) error {
	named := make([]bool, len(in.Edges))
	for _, e := range p.Edges {
		if e < 0 || e >= len(in.Edges) {
			return fmt.Errorf("%s has no edge %d: its edges are 0 to %d", in.ID, e, len(in.Edges)-1)
		}
		if named[e] {
			return fmt.Errorf("edge %d is ranked twice", e)
		}
		named[e] = true
	}
	for _, r := range slices.Concat(append(slices.Collect(maps.Values(p.Plans)), p.Repairs)...) {
		if r.Edge < 0 || r.Edge >= len(in.Edges) || !slices.Contains(in.Edges[r.Edge].Fields, r.Field) {
			return fmt.Errorf("%s has no edge %d with the field %q to repair", in.ID, r.Edge, r.Field)
		}
	}
	return nil
}

func complete(instances []*instance.Instance, predictions []instance.Prediction) error {
	for i, p := range predictions {
		if p.ID == "" {
			return fmt.Errorf("no prediction for %s: every instance needs one", instances[i].ID)
		}
		if tracks(p) != tracks(predictions[0]) {
			return fmt.Errorf(`%s and %s enter different tracks: give each of "severity", "edges" and "repairs" for all instances or for none`,
				predictions[0].ID, p.ID)
		}
	}
	return nil
}

func tracks(p instance.Prediction) [3]bool {
	return [3]bool{p.Severity != nil, p.Edges != nil, p.Repairs != nil}
}
