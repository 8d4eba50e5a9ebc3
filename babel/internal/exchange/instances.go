package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"bulla/babel/internal/instance"
	"bulla/babel/internal/jsonl"
)

// maxTools is the size of the paper's largest instances. The truths take time in the cube of a cycle's length.
const maxTools = 50

// ReadInstances decodes instances as Instances writes them, or as a person does, who leaves out
// what can be derived.
func ReadInstances(r io.Reader) (all []*instance.Instance, err error) {
	ids := map[string]bool{}
	err = jsonl.Read(r, func(line instanceLine) error {
		in := &line.Instance
		if err := jsonl.CheckVersion(line.Version, extendedVersion); err != nil {
			return err
		}
		if in.ID == "" || ids[in.ID] {
			return fmt.Errorf(`each instance needs an "id" of its own, and this one's is %q`, in.ID)
		}
		if err := fillIn(in); err != nil {
			return fmt.Errorf("%s: %w", in.ID, err)
		}
		all, ids[in.ID] = append(all, in), true
		return nil
	}, json.RejectUnknownMembers(true))
	if err == nil && len(all) == 0 {
		err = errors.New("it holds no instance")
	}
	return all, err
}

func fillIn(in *instance.Instance) error {
	in.Family, in.Split = cmp.Or(in.Family, "own"), cmp.Or(in.Split, "own")
	if n := len(in.Tools); n < 3 || n > maxTools {
		return fmt.Errorf("it has %d tools, and may have from 3 to %d", n, maxTools)
	}
	if in.Sigma < 0 || in.Sigma > 1 {
		return fmt.Errorf("sigma is %v, and may be from 0 to 1", in.Sigma)
	}
	for i := range in.Tools {
		if err := fillInTool(&in.Tools[i], in.Tools[:i]); err != nil {
			return fmt.Errorf("tool %d: %w", i, err)
		}
	}
	for i := range in.Edges {
		if err := fillInEdge(&in.Edges[i], in.Tools, in.Edges[:i]); err != nil {
			return fmt.Errorf("edge %d: %w", i, err)
		}
	}
	given := in.Cycles
	if err := in.FindCycles(); err != nil {
		return err
	}
	if given != nil && !reflect.DeepEqual(given, in.Cycles) {
		return errors.New(`its "cycles" are not those of its edges: leave them out`)
	}
	return nil
}

func fillInTool(t *instance.Tool, earlier []instance.Tool) error {
	if t.Name == "" || slices.ContainsFunc(earlier, func(other instance.Tool) bool { return other.Name == t.Name }) {
		return fmt.Errorf(`each tool needs a "name" of its own, and this one's is %q`, t.Name)
	}
	if t.Fields == nil {
		t.Fields = instance.Fields[:]
	}
	err := cmp.Or(among(t.Fields, instance.Fields[:]), choose(&t.Conventions, instance.Usual()))
	if t.Reads != nil {
		return cmp.Or(err, choose(t.Reads, t.Conventions))
	}
	return err
}

// choose checks a bundle's choices, and takes those that it leaves out from another.
func choose(b *instance.Bundle, otherwise instance.Bundle) error {
	for dimension, choices := range instance.Choices {
		choice := cmp.Or(b.Choices()[dimension], otherwise.Choices()[dimension])
		if !slices.Contains(choices, choice) {
			return fmt.Errorf("the convention %q is none of %s", choice, strings.Join(choices, ", "))
		}
		b.Set(dimension, choice)
	}
	return nil
}

func fillInEdge(e *instance.Edge, tools []instance.Tool, earlier []instance.Edge) error {
	if min(e.From, e.To) < 0 || max(e.From, e.To) >= len(tools) || e.From == e.To {
		return fmt.Errorf(`"from" and "to" must be two different tools, numbered from 0 to %d`, len(tools)-1)
	}
	for i, other := range earlier {
		if end, touches := other.Beyond(e.From); touches && end == e.To {
			return fmt.Errorf("edge %d joins the same tools, and an edge goes both ways", i)
		}
	}
	shared := instance.Shared(tools[e.From], tools[e.To])
	if e.Fields == nil {
		e.Fields = shared
	}
	if len(e.Fields) == 0 {
		return errors.New("it carries no field")
	}
	return cmp.Or(among(e.Fields, shared), among(e.Bridged, e.Fields))
}

// among checks that each of some fields is allowed, and named once.
func among(fields, allowed []instance.Field) error {
	for i, f := range fields {
		if !slices.Contains(allowed, f) {
			return fmt.Errorf("the field %q is none of %v", f, allowed)
		}
		if slices.Contains(fields[:i], f) {
			return fmt.Errorf("the field %q is named twice", f)
		}
	}
	return nil
}
