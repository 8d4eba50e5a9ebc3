package check

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// wrappers are the keys that say nothing of what is under them.
var wrappers = []string{"arg", "argument", "kwarg", "param", "parameter", "input", "option", "payload", "request", "body", "data", "field", "tool", "json"}

// QuotedObject returns the JSON object that a string holds, or "".
func QuotedObject(n jsontree.Node) string {
	if n.Kind() != jsontree.String {
		return ""
	}
	inner := jsontext.Value(n.Text())
	if inner.Kind() != '{' || inner.Compact(jsontext.AllowDuplicateNames(false)) != nil {
		return ""
	}
	return string(inner)
}

// retypeAs returns a value as JSON of a type that another field than its own allows, or "".
func retypeAs(n jsontree.Node, field *schema.Shape) string {
	if field.Takes(n.Kind(), n.Text()) {
		return ""
	}
	return retype(&argument{node: n, shape: field, want: new(extract.Reading), text: n.Text()})
}

func (p *Pass) checkQuoted() bool {
	pr := slip(p.Root, pack.ValueTypes, "string", "object", "has its arguments as JSON in a string, and not as an object")
	pr.Fix = QuotedObject(p.Root)
	p.add("quoted-arguments", pr)
	return true
}

// checkWrapping finds arguments that are one level too deep or too shallow, and reports whether they are to be moved.
func (p *Pass) checkWrapping(k keys) bool {
	if len(k.strays) != k.object.Len() || len(k.strays) == 0 {
		return false
	}
	pr := cmp.Or(k.unwrap(p.Tool.Name), k.wrap())
	if pr != nil {
		p.add("wrapping", pr)
	}
	return pr != nil
}

// unwrap takes the arguments out of the one key that holds them all, unless the call is whole
// without them, and that key may have a meaning of its own, as "exclude" has.
func (k keys) unwrap(tool string) *Proposal {
	inner := k.strays[0]
	meaningful := func(word string) bool { return !slices.Contains(wrappers, word) && !hasWord(tool, word) }
	if k.missing == nil && slices.ContainsFunc(wordsOf(inner.Key()), meaningful) {
		return nil
	}
	if quoted := QuotedObject(inner); quoted != "" {
		inner, _ = new(jsontree.Tree).Parse([]byte(quoted)) // it is valid
	}
	switch {
	case len(k.strays) > 1, inner.Kind() != jsontree.Object, styledAs(k.strays[0].Key(), k.shape) != "":
		return nil
	case k.shape.Extras == schema.Open && k.missing == nil, !fits(inner, k.shape):
		return nil
	}
	pr := slip(k.object, pack.ValueTypes, "wrapped arguments", "its schema", "has its arguments inside "+k.strays[0].Key()+", which this tool does not declare")
	pr.Fix = inner.Raw()
	return pr
}

// wrap puts the arguments under the one key that the tool takes them in.
func (k keys) wrap() *Proposal {
	if len(k.missing) != 1 {
		return nil
	}
	inner := k.shape.Properties[k.missing[0]]
	if inner == nil || inner.Properties == nil || inner.Extras == schema.Mapped || !fits(k.object, inner) {
		return nil
	}
	key, _ := jsontree.Quote(k.missing[0])
	pr := slip(k.object, pack.ValueTypes, "bare arguments", "its schema", "has at its top the arguments that this tool takes inside "+k.missing[0])
	pr.Fix = "{" + key + ":" + k.object.Raw() + "}"
	return pr
}
