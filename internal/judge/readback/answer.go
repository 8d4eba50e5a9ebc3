package readback

import (
	"slices"
	"strings"

	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/results"
)

// answer is a result while it is searched for what was written.
type answer struct {
	tool   *extract.Tool
	own    *write // nil unless its own call is one
	given  []mark // that call's
	values *jsontree.Tree
	texts  []string // what it says in sentences

	objects  []*object
	repeats  map[string]int // how often each field comes
	sentence []sentence
	claimed  map[place]*write // by the latest write that it is of
}

// object is a record of a result, with the values that are its own members.
type object struct {
	*record
	node   jsontree.Node
	values []jsontree.Node
}

// shown is a value in a result that may be one that was written.
type shown struct {
	place
	*record
	text     string
	likeness likeness
	quantity
}

// place is a node, or else the number of a sentence.
type place struct {
	node     jsontree.Node
	sentence int
}

func (a *answer) pack() *pack.Pack { return a.tool.Server.Pack }

func readAnswer(tool *extract.Tool, arguments, result []byte, own *write) *answer {
	a := &answer{tool: tool, own: own, repeats: map[string]int{}, claimed: map[place]*write{}}
	root, _ := (&jsontree.Tree{Limit: maxNodes}).Parse(arguments) // which has no marks if it fails
	a.given = marksIn(a.pack(), root)
	var left int
	a.values, left = results.Read(result, maxNodes)
	var holders []*object
	for n := range a.values.All() {
		// What comes after the tool's own nodes is JSON that it only passes on.
		if left--; left < 0 || len(holders) == maxNodes {
			break
		}
		if n.Kind() == jsontree.String && a.speaks(n) {
			a.texts = append(a.texts, n.Text())
		}
		if o := a.holder(n); o != nil {
			holders = append(holders, o)
		}
	}
	if own != nil && own.values != nil {
		own.id = a.issuedID()
		own.id.node = jsontree.Node{} // or the ledger would keep the whole result
	}
	for _, o := range holders {
		o.record = a.recordOf(o)
	}
	a.objects, a.sentence = holders, sentences(a.texts)
	return a
}

// speaks reports whether a string is the result's text, or a message in it.
func (a *answer) speaks(n jsontree.Node) bool {
	parent := n.Parent()
	return !parent.Valid() || !parent.Parent().Valid() && parent.Kind() == jsontree.Object && slices.Contains(wrapperWords, n.Key())
}

// holder returns an object's keyed values. Those that were picked out of a sentence are left to be read with it.
func (a *answer) holder(n jsontree.Node) *object {
	if n.Kind() != jsontree.Object || depth(n) > maxDepth {
		return nil
	}
	o, fromText, sentence := &object{node: n}, n.Raw() == "", ""
	for _, member := range members(n) {
		text := member.Text()
		if fromText && sentence != text && strings.Contains(sentence, text) {
			continue
		}
		if sentence = ""; strings.Contains(text, " ") {
			sentence = text
		}
		if member.Key() != "" {
			o.values = append(o.values, member)
			a.repeats[member.Field()]++
		}
	}
	if o.values == nil {
		return nil
	}
	return o
}

const maxDepth = 12

func depth(n jsontree.Node) (steps int) {
	for ; n.Valid() && steps <= maxDepth; n = n.Parent() {
		steps++
	}
	return steps
}

// inList reports whether a node is in a list: any under a key, or one at the top that has several items.
func inList(n jsontree.Node) bool {
	for list := n.Parent(); list.Valid(); list = list.Parent() {
		if list.Kind() == jsontree.Array {
			return list.Parent().Valid() || list.Len() > 1 && list.Raw() != ""
		}
	}
	return false
}

// recordOf gives an object the marks around it. One that stands alone is also what the call asked for.
func (a *answer) recordOf(o *object) *record {
	marks, _ := marksAround(a.pack(), o.values[0])
	listed := inList(o.node) || slices.ContainsFunc(o.values, func(n jsontree.Node) bool { return a.repeats[n.Field()] > 1 })
	if !listed {
		marks = append(marks, a.given...)
	}
	return newRecord(marks, "", listed)
}

// measure returns what the answer shows of a value's field, if it holds that value's record.
func (a *answer) measure(v *value) (evidence, bool) {
	if !v.open {
		return evidence{}, false
	}
	found := a.keyed(v)
	if found == nil {
		found = a.spoken(v)
	}
	if found = a.likeliest(v, found); found == nil {
		return evidence{}, false
	}
	v.open = false
	if slices.ContainsFunc(found, func(s shown) bool { return a.claimed[s.place] != nil && a.claimed[s.place] != v.write }) {
		return evidence{}, false // it has been written over
	}
	for _, s := range found {
		a.claimed[s.place] = v.write
	}
	e := weigh(v, found)
	e.shownBy = a.tool.Name
	return e, e.on != nil
}

// likeliest keeps the values whose names are most like that of v. Of several records that are only alike, none is known to be its own.
func (a *answer) likeliest(v *value, found []shown) []shown {
	if slices.ContainsFunc(found, func(s shown) bool { return s.tie(v, a) == same }) {
		found = slices.DeleteFunc(found, func(s shown) bool { return s.tie(v, a) != same })
	} else if slices.ContainsFunc(found, func(s shown) bool { return s.record != found[0].record }) {
		return nil
	}
	best := nameless
	for _, s := range found {
		best = max(best, s.likeness)
	}
	found = slices.DeleteFunc(found, func(s shown) bool { return s.likeness < best || best < namesake && v.rivalled(s) })
	if len(found) == 0 {
		return nil
	}
	return found
}

// rivalled reports whether what is shown could as well be another of the write's values. What has no
// name of the value's must also be on the dimension that the value seems to be on.
func (v *value) rivalled(s shown) bool {
	if s.likeness == nameless && v.reading.On != s.on {
		return true
	}
	return slices.ContainsFunc(v.values, func(rival *value) bool {
		beside := rival != v && rival.node.Parent() == v.node.Parent() && rival.reading.On == s.on
		return beside && (s.likeness == nameless || !s.node.Valid() || rival.naming(s.on).ofName(rival.nameOf(s.node, s.on)) >= s.likeness)
	})
}

// keyed finds a value under the keys of its record.
func (a *answer) keyed(v *value) (found []shown) {
	for _, o := range a.objects {
		if o.tie(v, a) == untied {
			continue
		}
		for _, n := range o.values {
			q, ok := a.quantityOf(v, n)
			if !ok {
				continue
			}
			if like := v.naming(q.on).ofName(v.nameOf(n, q.on)); like > other {
				found = append(found, shown{place{node: n}, o.record, n.Text(), like, q})
			}
		}
		if len(found) > maxSiblings {
			break
		}
	}
	return found
}

// nameOf returns the words of a node's key, and of the keys above it as far as the object that is
// the value's record, so that fee.amount is a fee.
func (v *value) nameOf(n jsontree.Node, d *pack.Dimension) []string {
	words := wordsOf(v.pack().Name(n.Key()), d)
	for object := n.Parent(); object.Valid() && object.Key() != ""; object = object.Parent() {
		own := newRecord(marksIn(v.pack(), object), "", false)
		if own.holds(v.id) || slices.ContainsFunc(v.marks, own.holds) {
			break
		}
		words = append(words, without(wordsOf(v.pack().Name(object.Key()), d), among(wrapperWords, toolWords(v.tool)))...)
	}
	return words
}

// beside returns the values around a written one and around what is shown of it, other than those two.
func (s shown) beside(v *value) []jsontree.Node {
	all := slices.Concat(members(v.node.Parent()), members(v.root))
	if s.node.Valid() {
		all = slices.Concat(all, members(s.node.Parent()), members(s.node.Parent().Parent()))
	}
	return slices.DeleteFunc(all, func(n jsontree.Node) bool {
		echo := n.Key() == v.node.Key() && decimal.Canonical(n.Text()) == decimal.Canonical(v.text)
		return echo || n == s.node
	})
}
