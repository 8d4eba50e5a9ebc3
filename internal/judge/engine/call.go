package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
	"bulla/manifests"
)

// call is a pending call while it is judged.
type call struct {
	*Engine
	server string
	tool   *manifests.Tool
	root   jsontree.Node
	now    time.Time

	faults []*fault
	disk   search
}

// argument is one value of a call.
type argument struct {
	node  jsontree.Node
	shape *schema.Shape
	want  *manifests.Reading
	text  string
}

// The dimensions that are checked by more than the common mechanism.
const (
	pathConvention = "path_convention"
	amountUnit     = "amount_unit"
	dateFormat     = "date_format"
	currencyCode   = "currency_code"
	idOffset       = "id_offset"
	timezone       = "timezone"
	encoding       = "encoding"
	lineEnding     = "line_ending"
	precision      = "precision"
	geoOrder       = "geo_order"
	enumSpelling   = "enum_spelling"
	valueType      = "value_type"
)

// maxUnwrap is how many layers of JSON inside strings are mended and then looked into.
const maxUnwrap = 3

func (c *call) judge() Judgement {
	var findings []Finding
	var mended []byte
	for round := 0; ; round++ {
		c.faults = nil
		c.walk(c.root, c.tool.Input())
		if len(c.faults) == 0 {
			break
		}
		c.settleDoubts()
		c.refuseHalves()
		// What is inside a value that becomes an array or an object can only be judged once it is one.
		reshapes := func(f *fault) bool {
			return f.dimension == valueType && f.kind == Mismatch && (f.from == "array" || strings.ContainsAny(f.mended[:1], "[{"))
		}
		again := round < maxUnwrap && slices.ContainsFunc(c.faults, reshapes)
		var edits []jsontree.Edit
		for _, f := range c.faults {
			if again && !reshapes(f) {
				continue
			}
			if findings = append(findings, c.finding(f)); f.kind == Mismatch {
				edits = append(edits, jsontree.Edit{Node: f.node, JSON: f.mended})
			}
		}
		if edits != nil {
			mended = jsontree.Splice(c.root, edits)
		}
		if !again {
			break
		}
		var err error
		if c.root, err = c.arguments.Parse(mended); err != nil {
			break // it has grown past the limit
		}
	}
	return Judgement{Verdict: verdict(findings), Findings: findings, Arguments: mended}
}

func verdict(findings []Finding) Verdict {
	has := func(kind Kind) bool {
		return slices.ContainsFunc(findings, func(f Finding) bool { return f.Kind == kind })
	}
	switch {
	case has(Mismatch) && !has(Unfixable):
		return Advise
	case len(findings) > 0:
		return Refuse
	}
	return Safe
}

func (c *call) walk(parent jsontree.Node, shape *schema.Shape) {
	for n := range parent.Children() {
		a := argument{node: n, shape: shape.Child(n)}
		if n.Kind() == jsontree.Null {
			continue // which servers take to mean "not given", whatever their schemas say
		}
		if a.want = c.tool.ReadArgument(n, a.shape); a.want != nil && a.want.Ignored {
			continue
		}
		if f := c.check(a); f != nil {
			c.faults = append(c.faults, f)
		} else {
			c.walk(n, a.shape)
		}
	}
}

func (c *call) check(a argument) *fault {
	if a.want == nil {
		return nil
	}
	faceted := a.want.Places != nil || a.want.LineEnding != nil
	if a.want.Dimension == nil && !faceted && a.want.Choices == nil && a.shape.Enum == nil && a.shape.Patterns == nil && a.shape.Takes(a.node.Kind(), a.node.Raw()) {
		return nil
	}
	a.text = a.node.Text()
	f := c.checkConvention(a)
	if f != nil && f.loose() && a.shape.Allows(a.node.Kind(), a.text) {
		f = nil
	}
	if f == nil || f.kind == Undisclosed || f.doubted {
		if worse := c.checkSchema(a); worse != nil && !stillWrong(worse) {
			f = worse
		}
	}
	if faceted && (f == nil || f.kind != Unfixable) {
		f = cmp.Or(checkFacets(a, f), f)
	}
	return f
}

func (c *call) checkConvention(a argument) *fault {
	d := a.want.Dimension
	switch {
	case d == nil || a.text == "":
		return nil
	case d.Name() == geoOrder:
		return c.checkCoordinates(a)
	case !a.node.Scalar() || a.node.Kind() == jsontree.String && a.shape.Enum != nil && a.shape.Allows(jsontree.String, a.text):
		return nil
	case d.Name() == pathConvention:
		return c.checkPath(a)
	case d.Name() == encoding:
		return c.checkEncoding(a)
	case d.Name() == timezone:
		return checkZoneName(a)
	case d.Name() == lineEnding || d.Name() == precision || d.Name() == valueType:
		return nil
	}
	return c.checkValue(a)
}
