package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

const numbers = schema.Integer | schema.Number

var kindNames = [...]string{"null", "boolean", "number", "string", "array", "object"}

// checkSchema finds a value of the wrong JSON type, or an enum's member in the wrong spelling.
func (c *call) checkSchema(a argument) *fault {
	kind := a.node.Kind()
	if !a.shape.Takes(kind, a.text) {
		return checkType(a)
	}
	if kind == jsontree.String && !a.shape.Matches(a.text) && strings.Contains(a.text, ".") && decimal.Is(a.text) && a.want.Measurable {
		if i := slices.IndexFunc(padded(a.text), a.shape.Matches); i >= 0 {
			quoted, _ := jsontree.Quote(padded(a.text)[i])
			return &fault{argument: a, kind: Mismatch, dimension: precision, from: "another spelling", to: "its pattern", mended: quoted, reason: "has too many or too few zeros for its pattern"}
		}
	}
	members := a.shape.Enum
	if members == nil {
		members = a.want.Choices
	}
	if kind != jsontree.String || members == nil || slices.Contains(members, a.text) || a.shape.Enum == nil && (a.want.AnyCase || len(a.text) == 1) {
		return nil
	}
	f := &fault{argument: a, kind: Unfixable, dimension: enumSpelling, from: "another spelling", to: "its members"}
	f.reason = "is none of " + strings.Join(members[:min(len(members), 20)], ", ")
	if same := c.pack.Member(a.text, members); len(same) == 1 {
		f.kind, f.reason = Mismatch, "is spelled "+same[0]+" here"
		f.mended, _ = jsontree.Quote(same[0])
		return f
	}
	if a.shape.Enum == nil {
		return nil // a description may list only some
	}
	return f
}

// stillWrong reports whether a number would only be put in quotes for a field that takes a date as text.
func stillWrong(f *fault) bool {
	if f.kind != Mismatch || f.node.Kind() != jsontree.Number || f.want.Dimension == nil || f.want.Dimension.Name() != dateFormat {
		return false
	}
	return len(f.want.Conventions) > 0 && !f.want.Open && fitting(f.want.Conventions, f.text) == nil
}

func checkType(a argument) *fault {
	kind := a.node.Kind()
	f := &fault{argument: a, kind: Mismatch, dimension: valueType, from: kindNames[kind], to: strings.Join(a.shape.Types.Names(), "|")}
	f.reason = fmt.Sprintf("has the type %s, but the schema allows only %s", f.from, strings.ReplaceAll(f.to, "|", " or "))
	if kind == jsontree.String && a.text == "" {
		return nil // which, like null, stands for "not given"
	}
	if f.mended = retype(a); f.mended == "" {
		f.kind = Unfixable
	}
	return f
}

// retype returns the same value as JSON of a type that the schema allows, or "".
func retype(a argument) string {
	kind := a.node.Kind()
	if kind == jsontree.String {
		// Valid JSON has no duplicate keys, which could be read one way here and another by the server.
		if inner := strings.Trim(a.text, " \t\r\n"); jsontext.Value(inner).IsValid() && a.shape.Takes(jsontree.KindOf(inner), inner) {
			return inner
		}
		if lower := strings.ToLower(a.text); (lower == "true" || lower == "false") && a.shape.Types.Has(schema.Boolean) {
			return lower
		}
	}
	if (a.text == "0" || a.text == "1") && a.shape.Types&^schema.Null == schema.Boolean {
		return strconv.FormatBool(a.text == "1")
	}
	for only := range a.node.Children() {
		if kind == jsontree.Array && a.node.Len() == 1 && only.Scalar() && a.shape.Takes(only.Kind(), only.Raw()) && !strings.Contains(a.shape.Description, "JSON") {
			return only.Raw()
		}
	}
	scalar := kind != jsontree.Array && kind != jsontree.Object
	if kind != jsontree.String && (scalar || strings.Contains(a.shape.Description, "JSON")) && a.shape.Allows(jsontree.String, a.text) {
		quoted, _ := jsontree.Quote(a.text)
		return quoted
	}
	// One item for a list, unless it may be several written as one.
	if scalar && a.shape.Items != nil && a.shape.Items.Takes(kind, a.text) && !strings.ContainsAny(a.text, ",;\n[{ ") {
		return "[" + a.node.Raw() + "]"
	}
	return ""
}

// checkFacets applies a field's line ending or decimal places, to the mended value if there is one.
func checkFacets(a argument, prior *fault) *fault {
	text, kind := a.text, a.node.Kind()
	if prior != nil && prior.kind == Mismatch {
		n, _ := new(jsontree.Tree).Parse([]byte(prior.mended)) // it was made here
		text, kind = n.Text(), n.Kind()
	}
	facet, dimension := a.want.LineEnding, lineEnding
	if decimal.Is(text) {
		facet, dimension = a.want.Places, precision
	}
	if facet == nil || kind != jsontree.String && kind != jsontree.Number || facet.Fits(text) {
		return nil
	}
	f := &fault{argument: a, kind: Mismatch, dimension: dimension, from: "another spelling", to: facet.Name(), reason: "must be written with " + facet.Name()}
	if prior != nil && prior.kind == Mismatch {
		f = prior
	}
	got, err := convention.Convert(text, convention.End{Convention: facet}, convention.End{Convention: facet})
	switch {
	case err != nil && f.doubted:
		return nil
	case err != nil:
		f.kind, f.reason = Unfixable, f.reason+", and "+err.Error()
	case kind == jsontree.Number || dimension == precision && !a.want.Padded:
		return nil
	default:
		var ok bool
		if f.mended, ok = jsontree.Quote(got); !ok {
			return nil
		}
	}
	return f
}
