package check

import (
	"regexp"
	"slices"
	"strings"

	"bulla/internal/judge/extract"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
	"bulla/internal/parse/schema"
)

var (
	readingVerbs  = []string{"get", "list", "search", "find", "read", "fetch", "describe", "show", "view", "lookup", "count", "retrieve"}
	changingVerbs = []string{
		"update", "set", "edit", "patch", "modify", "change", "put", "replace", "upsert", "save", "assign", "configure", "move", "manage",
		"delete", "remove", "clear", "purge", // a filter that is left out would reach more
	}
	// clearing matches a description that gives an empty value a meaning.
	clearing = regexp.MustCompile(`(?i)\b(null|clears?|unsets?|resets?|unassign\w*|to remove)\b`)
	// fillers are what a model writes in a field that it has nothing for.
	fillers = []string{"", "null", "None", "undefined"}
)

func isBlank(a *argument) bool {
	switch a.node.Kind() {
	case jsontree.String:
		return slices.Contains(fillers, a.text) && (a.text != "null" || !a.shape.Types.Has(schema.Null))
	case jsontree.Array, jsontree.Object:
		return a.node.Len() == 0
	}
	return false
}

// checkNull lets a null pass that its schema allows, until the server says otherwise.
func (p *Pass) checkNull(n jsontree.Node, shape *schema.Shape, want *extract.Reading) {
	if p.Rejection == nil && shape.Types.Has(schema.Null) {
		return
	}
	a := &argument{node: n, shape: shape, want: want, text: n.Raw()}
	if pr := checkBlank(p, a); pr != nil {
		p.add("blank", pr)
	} else if !shape.Types.Has(schema.Null) && !shape.IsDefault(n) {
		p.add("type", slip(n, absentValues, "null", "a value", "is null, which the schema does not allow"))
	}
}

// checkBlank leaves out an empty value that an optional field does not take. One that may mean
// "clear it" is never left out, since the call would then work and do something else.
func checkBlank(p *Pass, a *argument) *Proposal {
	parent, isDefault := a.node.Parent(), a.shape.IsDefault(a.node)
	valid := isDefault || a.shape.Allows(a.node.Kind(), a.text)
	if parent.Kind() != jsontree.Object || valid && !p.blames(a.node) {
		return nil
	}
	pr := slip(a.node, absentValues, "an empty value", "a value or no key", "is optional, and does not take "+a.node.Raw())
	if valid {
		pr.Noise = Loud
	}
	object := p.Tool.Input().At(parent)
	switch {
	case object.Requires(a.node.Key()) && a.node.Kind() == jsontree.Object && !valid && a.shape.Types.Has(schema.Array):
		pr.Fix, pr.Presumes = "[]", !p.reads()
		return pr.because("takes a list, and {} is an empty object")
	case object.Requires(a.node.Key()), !object.Declares(a.node.Key()):
		return nil
	case !isDefault && (p.changes() || clearing.MatchString(a.shape.Description)):
		return nil
	}
	pr.Drop, pr.Presumes = true, valid || !p.reads()
	return pr
}

// reads reports whether the tool only reads, by its own word or by its name. The first verb in that
// must be for reading, as it is not in mark_read, and no other may follow, as in find_and_archive.
func (p *Pass) reads() bool {
	if p.Tool.ReadOnly {
		return true
	}
	words := strings.Fields(phrase.Spaced(p.Tool.Name))
	verb := slices.IndexFunc(words, isVerb)
	return verb >= 0 && slices.Contains(readingVerbs, words[verb]) && !p.isNamedFor("and", "or") && !p.changes()
}

// changes reports whether the tool is named as one that alters what is already there.
func (p *Pass) changes() bool { return !p.Tool.ReadOnly && p.isNamedFor(changingVerbs...) }

// isNamedFor reports whether the tool's name has one of some verbs. The "updates" of list_updates is none.
func (p *Pass) isNamedFor(verbs ...string) bool {
	return slices.ContainsFunc(strings.Fields(phrase.Spaced(p.Tool.Name)), func(word string) bool { return slices.Contains(verbs, word) })
}
