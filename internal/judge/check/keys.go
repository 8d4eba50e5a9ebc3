package check

import (
	"slices"
	"strings"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

const (
	otherName    = "another name"
	declaredName = "the name in its schema"
)

// keys is how the keys of one object differ from those in its schema.
type keys struct {
	object  jsontree.Node
	shape   *schema.Shape
	strays  []jsontree.Node // not declared
	missing []string        // required
}

// keysOf allocates nothing for an object whose keys are right.
func keysOf(object jsontree.Node, shape *schema.Shape) keys {
	k := keys{object: object, shape: shape}
	if shape.Extras == schema.Closed || shape.Properties != nil && shape.Extras != schema.Mapped {
		for n := range object.Children() {
			if !shape.Declares(n.Key()) && !strings.HasPrefix(n.Key(), "_") && n.Kind() != jsontree.Null {
				k.strays = append(k.strays, n)
			}
		}
	}
	for _, key := range shape.Required {
		if !object.Get(key).Valid() {
			k.missing = append(k.missing, key)
		}
	}
	return k
}

// checkKeys proposes what is wrong with the keys of a value. It reports whether the value is to be replaced whole.
func (p *Pass) checkKeys(object jsontree.Node, shape *schema.Shape) (replaced bool) {
	if object.Kind() != jsontree.Object {
		return object == p.Root && p.checkQuoted()
	}
	k := keysOf(object, shape)
	if k.strays == nil && k.missing == nil {
		return false
	}
	k.strays = slices.DeleteFunc(k.strays, p.ignored)
	if object == p.Root && p.checkWrapping(k) {
		return true
	}
	p.checkSpelling(&k)
	p.checkSynonym(&k)
	for _, key := range k.missing {
		pr := slip(object, argumentNames, "nothing", "a value", "is required, and is missing")
		pr.Missing = key
		p.add("missing-key", pr)
	}
	if shape.Extras < schema.Open {
		for _, n := range k.strays {
			pr := k.misnamed(n)
			pr.Unread = true
			p.add("undeclared-key", pr)
		}
	}
	return false
}

func (k keys) misnamed(n jsontree.Node) *Proposal {
	pr := slip(n, argumentNames, otherName, declaredName, "is not a key that this tool declares")
	if k.shape.Extras != schema.Closed {
		pr.Noise = Silent
	}
	return pr
}

// rename proposes another key for a stray, and takes that key off the missing ones.
func (k *keys) rename(n jsontree.Node, key string) *Proposal {
	pr := k.misnamed(n)
	if pr.Rename = key; k.shape.Requires(key) {
		pr.Noise, k.missing = Invalid, slices.DeleteFunc(k.missing, func(m string) bool { return m == key })
	}
	return pr
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "", ".", "")

// unstyled is the same for names that differ only in case and separators.
func unstyled(name string) string { return strings.ToLower(separators.Replace(name)) }

// styledAs returns the one declared key that differs from key only in case and separators, or "".
func styledAs(key string, shape *schema.Shape) (found string) {
	key = unstyled(key)
	for declared := range shape.Properties {
		if unstyled(declared) != key {
			continue
		}
		if found != "" {
			return ""
		}
		found = declared
	}
	return found
}

// checkSpelling renames each stray that is one absent key in another style, unless another stray is too.
func (p *Pass) checkSpelling(k *keys) {
	claims := map[string]int{}
	for _, n := range k.strays {
		claims[unstyled(n.Key())]++
	}
	k.strays = slices.DeleteFunc(k.strays, func(n jsontree.Node) bool {
		key := styledAs(n.Key(), k.shape)
		if key == "" || claims[unstyled(key)] > 1 || k.object.Get(key).Valid() || !mayHold(k.shape.Properties[key], n) {
			return false
		}
		pr := k.rename(n, key)
		// An inner object that welcomes other keys may be a map with a few known members.
		pr.Presumes = k.shape.Extras == schema.Open && k.object != p.Root && pr.Noise != Invalid
		p.add("key-style", pr)
		return true
	})
}

// mayHold reports whether a value could be meant for a field. A list or an object of another shape is
// more likely data under a key of the user's own.
func mayHold(field *schema.Shape, n jsontree.Node) bool {
	if n.Kind() == jsontree.Object && !field.Takes(n.Kind(), "") {
		return field.Items != nil && fits(n, field.Items)
	}
	return n.Kind() != jsontree.Array || field.Takes(n.Kind(), "")
}

// fits reports whether a shape allows a value, and an object's keys are the shape's but for their style.
func fits(n jsontree.Node, shape *schema.Shape) bool {
	if n.Kind() != jsontree.Object {
		return shape.Allows(n.Kind(), n.Text())
	}
	k := keysOf(n, shape)
	for _, stray := range k.strays {
		key := styledAs(stray.Key(), shape)
		if key == "" {
			return false
		}
		k.missing = slices.DeleteFunc(k.missing, func(m string) bool { return m == key })
	}
	return shape.Takes(jsontree.Object, "") && len(k.missing) == 0
}
