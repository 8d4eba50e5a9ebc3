package check

import (
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/memory"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
)

// Origin is an earlier value that equals an argument, read on the argument's dimension.
type Origin struct {
	memory.Value
	Reading *extract.Reading

	basis    extract.Basis
	held     claim.Belief // what its field or its form shows it to be in
	ties     int
	sureness Sureness
}

func (o *Origin) server() string { return o.Tool.Server.Name }

func (o *Origin) name() string { return o.server() + "__" + o.Tool.Name }

// origins returns the earlier values equal to text, newest first.
func (p *Pass) origins(text string, d *pack.Dimension) (found []*Origin) {
	places := p.Memory.Find(text)
	if places == nil && d.Is(pack.Amounts) {
		// A charge is booked as a credit, and a debit as an expense.
		places = p.Memory.Find(strings.TrimPrefix("-"+text, "--"))
	}
	if places == nil {
		return nil
	}
	form := shown(d, text)
	for _, v := range slices.Backward(places) {
		if o := p.read(v, d); o != nil {
			o.held = o.believe(text, form)
			found = append(found, o)
		}
	}
	return found
}

func (p *Pass) read(v memory.Value, d *pack.Dimension) *Origin {
	o := &Origin{Value: v}
	if o.Reading, o.basis = p.Scene.Current(v.Tool).ReadResultOn(v.Node, d); o.Reading == nil {
		return nil
	}
	if v.Unit != "" {
		o.Reading, o.basis = o.Reading.WithUnit(v.Unit), extract.Natural
	}
	// What a tool says of its own fields does not hold of JSON that it only passes on.
	ofTool := func(e claim.Evidence) bool {
		return !slices.Contains([]string{"name", "sibling", "rule", "value"}, e.Signal)
	}
	if o.Reading == nil || v.Embedded && slices.ContainsFunc(o.Reading.Evidence, ofTool) {
		return nil
	}
	if o.basis == extract.Blank && v.Node.Name() == "" && o.Reading.Grade > claim.None {
		o.basis = extract.Natural // a bare answer, which the tool's description explains
	}
	return o
}

// believe weighs what the origin's field says against what the value's form shows.
func (o *Origin) believe(text string, form claim.Belief) claim.Belief {
	said := o.Reading.Fitting(text)
	if o.Reading.Open || o.Reading.Relative() {
		said = claim.Belief{}
	}
	if o.Reading.On.Is(pack.Amounts) && said.Grade == claim.None && o.hasFraction() {
		return formed(o.Reading.On.Term("dollars").Convention) // minor units have no fractions
	}
	switch {
	case form.Grade == claim.None:
		return said
	case said.Grade == claim.None:
		return likeNeighbours(o.Node, form)
	case len(form.Conventions) == 1 && said.Find(form.Name()) != nil, !decimal.Is(text) && !ambiguous(text):
		return form
	case said.Grade < claim.Declared && form.Conventions[0].Numeric():
		return form
	}
	return said
}

func (o *Origin) hasFraction() bool {
	return decimal.Is(o.Node.Text()) && (!decimal.Whole(o.Node.Text()) || o.Node.Kind() == jsontree.String && strings.Contains(o.Node.Text(), "."))
}

// ambiguous reports whether a date may have its day or its month first.
func ambiguous(date string) bool { return strings.ContainsAny(date[:min(len(date), 3)], "/.-") }

// likeNeighbours narrows the readings of a date such as 04/05/2026 by one beside it such as 29/05/2026.
func likeNeighbours(n jsontree.Node, b claim.Belief) claim.Belief {
	for other := range n.Parent().Children() {
		if len(b.Conventions) == 1 || other.Index() > maxMarks {
			break
		}
		if narrowed := b.Fitting(other.Text()); len(other.Raw()) == len(n.Raw()) && narrowed.Grade > claim.None {
			b = narrowed
		}
	}
	return b
}

// shown returns the conventions of which text is, by its form or its size alone, a real value.
func shown(d *pack.Dimension, text string) claim.Belief {
	return formed(slices.DeleteFunc(d.Recognise(text), func(c *convention.Convention) bool { return !c.Reads(text) })...)
}

func formed(conventions ...*convention.Convention) claim.Belief {
	if len(conventions) == 0 {
		return claim.Belief{}
	}
	return claim.Belief{Conventions: conventions, Grade: claim.Proven, Evidence: byForm("").Evidence}
}
