package check

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// respelled stands for the convention of a value that is only written in another way.
const respelled = "another spelling"

var kindNames = [...]string{"null", "boolean", "number", "string", "array", "object"}

// breach proposes that the argument breaks its schema.
func breach(a *argument, dimension, from, to, reason string) *Proposal {
	wanted := End{to, claim.Proven, []claim.Evidence{{Signal: "schema", Detail: "the field allows only " + strings.ReplaceAll(to, "|", " or ")}}}
	return &Proposal{Node: a.node, Dimension: dimension, Held: byForm(from), Wanted: wanted, Sureness: Sure, Noise: Invalid, Reason: reason}
}

// isDefault reports whether the schema itself gives the value, whatever else it says.
func isDefault(a *argument) bool {
	return a.shape.Default != "" && a.text == a.shape.Default || a.shape.IsDefault(a.node)
}

func checkType(p *Pass, a *argument) *Proposal {
	if a.shape.Takes(a.node.Kind(), a.text) || isDefault(a) && (a.shape.IsDefault(a.node) || retype(a) == "") {
		return nil
	}
	from, to := kindNames[a.node.Kind()], strings.Join(a.shape.Types.Names(), "|")
	pr := breach(a, pack.ValueTypes, from, to, fmt.Sprintf("has the type %s, but the schema allows only %s", from, strings.ReplaceAll(to, "|", " or ")))
	if a.node.Kind() == jsontree.Number && a.shape.Types.Has(schema.String) && p.requote(a, pr) {
		return pr
	}
	// Quotes would get a number past the schema of a field that takes a date as text, and leave it as wrong.
	if misread := a.number && a.want.Grade > claim.None && a.want.Fitting(a.text).Grade == claim.None; !misread {
		pr.Fix = retype(a)
	}
	return pr
}

// retype returns the same value as JSON of a type that the schema allows, or "".
func retype(a *argument) string {
	switch a.node.Kind() {
	case jsontree.Array:
		return firstOf(a, soleItem, asJSONText)
	case jsontree.Object:
		return firstOf(a, asOnlyItem, asJSONText)
	case jsontree.String:
		return firstOf(a, unquoted, asBoolean, asList, asParts)
	}
	return firstOf(a, asBoolean, quoted, asList)
}

func firstOf(a *argument, ways ...func(*argument) string) string {
	for _, way := range ways {
		if json := way(a); json != "" {
			return json
		}
	}
	return ""
}

// unquoted takes JSON out of a string. Valid JSON has no duplicate keys, which a server might read in another way.
func unquoted(a *argument) string {
	inner := strings.Trim(a.text, " \t\r\n")
	if !jsontext.Value(inner).IsValid() || !a.shape.Allows(jsontree.KindOf(inner), inner) {
		return ""
	}
	return inner
}

func asBoolean(a *argument) string {
	value, err := strconv.ParseBool(a.text)
	letter := len(a.text) == 1 && !a.number
	if err != nil || letter || !a.shape.Types.Has(schema.Boolean) || a.number && a.shape.Types&^schema.Null != schema.Boolean {
		return ""
	}
	return strconv.FormatBool(value)
}

func quoted(a *argument) string {
	text, ok := withFacets(a, a.text)
	if !ok || !a.shape.Allows(jsontree.String, text) {
		return ""
	}
	json, _ := jsontree.Quote(text)
	return json
}

func wantsJSONText(a *argument) bool { return strings.Contains(a.shape.Description, "JSON") }

func asJSONText(a *argument) string {
	if !wantsJSONText(a) {
		return ""
	}
	return quoted(a)
}

func soleItem(a *argument) string {
	for only := range a.node.Children() {
		if a.node.Len() == 1 && (only.Scalar() || only.Len() > 0) && fits(only, a.shape) && !wantsJSONText(a) {
			return only.Raw()
		}
	}
	return ""
}

// asList puts one item in a list, unless it may be several written as one.
func asList(a *argument) string {
	if a.text == "" || a.shape.Items == nil || !a.shape.Items.Takes(a.node.Kind(), a.text) || strings.ContainsAny(a.text, ",;\n[{ ") {
		return ""
	}
	return "[" + a.node.Raw() + "]"
}

// asOnlyItem puts an object in a list, if it is plainly one of the list's items.
func asOnlyItem(a *argument) string {
	if items := a.shape.Items; items == nil || a.node.Len() == 0 || items.Types == schema.Any || !fits(a.node, items) {
		return ""
	}
	return "[" + a.node.Raw() + "]"
}

// asParts splits a text at its commas, where the schema lets no item hold one.
func asParts(a *argument) string {
	items := a.shape.Items
	if items == nil || items.Allows(jsontree.String, a.text) || !strings.Contains(a.text, ",") || thousands.MatchString(a.text) {
		return ""
	}
	if items.Types.Has(schema.String) && items.Enum == nil && items.Matches(a.text) {
		return "" // it is refused for something other than its commas
	}
	parts := strings.Split(a.text, ",")
	for i, part := range parts {
		switch part = strings.TrimSpace(part); {
		case part != "" && items.Allows(jsontree.String, part):
			parts[i], _ = jsontree.Quote(part)
		case decimal.Is(part) && jsontext.Value(part).IsValid() && items.Allows(jsontree.Number, part):
			parts[i] = part
		default:
			return ""
		}
	}
	return "[" + strings.Join(parts, ",") + "]"
}

// thousands matches what may be one number.
var thousands = regexp.MustCompile(`^-?\d{1,3}(,\d{3})+(\.\d+)?$`)

func checkMember(p *Pass, a *argument) *Proposal {
	const listed = 20
	members := a.shape.Enum
	if members == nil && len(a.text) > 1 {
		members = a.want.Choices
	}
	if members == nil || slices.Contains(members, a.text) || isDefault(a) {
		return nil
	}
	pr := breach(a, pack.Spellings, respelled, "its members", "is none of "+strings.Join(members[:min(len(members), listed)], ", "))
	if same := p.pack().Member(a.text, members); len(same) == 1 {
		pr.Fix, _ = jsontree.Quote(same[0])
		pr.because("is spelled " + same[0] + " here")
	}
	if a.shape.Enum != nil {
		return pr
	}
	if pr.Fix == "" {
		return nil // a description may list only some
	}
	pr.Noise, pr.Wanted = Silent, End{"its members", claim.Declared, []claim.Evidence{{Signal: "description", Detail: "it lists the values"}}}
	return pr
}

// checkConstraint finds what no other check has a name for.
func checkConstraint(_ *Pass, a *argument) *Proposal {
	if a.shape.Allows(a.node.Kind(), a.text) || isDefault(a) {
		return nil
	}
	return breach(a, pack.ValueTypes, respelled, "its schema", a.shape.Objection(a.node.Kind(), a.text))
}
