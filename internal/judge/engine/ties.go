package engine

import (
	"slices"
	"strings"
	"unicode"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
	"bulla/manifests"
)

// Limits on what is compared to tie a call to a record.
const (
	maxMarks    = 48
	maxMarkSize = 2000
)

// ties counts the call's other arguments that point to the record in which v stands, by an id,
// a name or a file. Conflict says that one of them points to another record instead.
func (c *call) ties(a argument, v value) (count int, conflict bool) {
	theirs := slices.Concat(c.marks(v.node), c.marks(v.arguments))
	for _, mine := range c.marks(a.node) {
		text := mine.Text()
		if sameValue(text, a.text) {
			continue
		}
		if slices.ContainsFunc(theirs, func(mark jsontree.Node) bool { return points(mine, mark) }) {
			count++
			continue
		}
		key := phrase.Fold(mine.Key())
		conflict = conflict || mine.Kind() == jsontree.String && key != "" && !c.pack.Plays(mine.Key(), manifests.LabelKey) &&
			slices.ContainsFunc(theirs, func(mark jsontree.Node) bool { return mark.Kind() == jsontree.String && phrase.Fold(mark.Key()) == key })
	}
	return count, conflict
}

// retitled reports whether the call and the record of v each have a title, and the two are unrelated.
func (c *call) retitled(a argument, v value) bool {
	title := func(marks []jsontree.Node) jsontree.Node {
		if i := slices.IndexFunc(marks, func(n jsontree.Node) bool { return c.pack.Plays(n.Key(), manifests.TitleKey) }); i >= 0 {
			return marks[i]
		}
		return jsontree.Node{}
	}
	mine, theirs := title(c.marks(a.node)), title(c.marks(v.node))
	return mine.Valid() && theirs.Valid() && !points(mine, theirs)
}

// marks returns the values that can identify the record of n: those in the objects around it,
// but not those in other items of a list.
func (c *call) marks(n jsontree.Node) []jsontree.Node {
	var marks []jsontree.Node
	var gather func(object, except jsontree.Node)
	gather = func(object, except jsontree.Node) {
		for member := range object.Children() {
			switch {
			case len(marks) == maxMarks || member.Index() > 4*maxMarks:
				return
			case member == except:
			case member.Kind() == jsontree.Object:
				gather(member, jsontree.Node{})
			case member.Scalar() && len(member.Raw()) <= maxMarkSize && !c.pack.Plays(member.Key(), manifests.CommonKey):
				marks = append(marks, member)
			}
		}
	}
	for below := (jsontree.Node{}); n.Valid(); below, n = n, n.Parent() {
		if n.Kind() == jsontree.Object {
			gather(n, below)
		}
	}
	return marks
}

// points reports whether two values are the same identifier, or one quotes the other.
func points(a, b jsontree.Node) bool {
	short, long := strings.ToLower(a.Text()), strings.ToLower(b.Text())
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) < 2 || decimal.Is(short) && rarity(short) < 10 && len(short) < 4 {
		// Small numbers are everywhere, so they tie only as ids.
		mine, theirs := phrase.Fold(a.Key()), phrase.Fold(b.Key())
		return short != "" && short == long && (strings.HasSuffix(mine, "id") && strings.HasSuffix(theirs, "id") || mine == theirs && a.Kind() == jsontree.String)
	}
	if short == long {
		return true
	}
	if len(short) < 3 && !strings.ContainsAny(short, "0123456789") {
		return false
	}
	inWord := func(b byte) bool { return unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)) }
	for from := 0; ; {
		at := strings.Index(long[from:], short)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(short)
		if (start == 0 || !inWord(long[start-1])) && (end == len(long) || !inWord(long[end])) {
			return true
		}
		from = start + 1
	}
}
