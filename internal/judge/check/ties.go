package check

import (
	"slices"
	"strings"
	"unicode"

	"bulla/internal/judge/memory"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
)

// Limits on what is compared to tie a call to a record.
const (
	maxMarks    = 48
	maxMarkSize = 2000
)

// mark is a value that can identify a record.
type mark struct {
	jsontree.Node
	key, text string // folded, and in lower case
	small     bool   // it is a number or a letter such as is found everywhere
	label     bool   // each server fills such a key in its own way
}

// marks returns those of the record of n: the values in the objects around it, but not those in other items of a list.
func (p *Pass) marks(n jsontree.Node) (all []mark) {
	for ; n.Valid() && len(all) < maxMarks; n = n.Parent() {
		if n.Kind() == jsontree.Object {
			all = append(all, p.marksIn(n)...)
		}
	}
	return all
}

func (p *Pass) marksIn(object jsontree.Node) []mark {
	marks, seen := p.records[object]
	if seen {
		return marks
	}
	for n := range object.Children() {
		if len(marks) >= maxMarks || n.Index() > 4*maxMarks {
			break
		}
		if n.Kind() == jsontree.Object {
			marks = append(marks, p.marksIn(n)...)
		} else if n.Scalar() && len(n.Raw()) <= maxMarkSize && !p.pack().Plays(n.Key(), pack.CommonKey, pack.UnitKey, pack.CurrencyKey, pack.ZoneKey) {
			text := strings.ToLower(n.Text())
			small := len(text) < 2 || len(text) < 4 && rarity(text) <= commonplace
			marks = append(marks, mark{n, phrase.Fold(n.Key()), text, small, p.pack().Plays(n.Key(), pack.LabelKey)})
		}
	}
	if p.records == nil {
		p.records = map[jsontree.Node][]mark{}
	}
	p.records[object] = marks
	return marks
}

// ties counts the call's other arguments that point to the record in which v stands, by an id,
// a name or a file. Conflict says that one of them points to another record instead.
func (p *Pass) ties(a *argument, v memory.Value) (count int, conflict bool) {
	theirs := slices.Concat(p.marks(v.Node), p.marks(v.Arguments))
	repeated := 0
	var counted []jsontree.Node // an object's marks are also those of the one around it
	for _, mine := range p.marks(a.node) {
		if sameValue(mine.Text(), a.text) || slices.Contains(counted, mine.Node) {
			continue
		}
		if counted = append(counted, mine.Node); slices.ContainsFunc(theirs, mine.points) {
			count++
		} else if slices.ContainsFunc(theirs, mine.repeats) {
			repeated++
		} else {
			conflict = conflict || slices.ContainsFunc(theirs, mine.contradicts)
		}
	}
	return count + repeated/2, conflict
}

// repeats reports whether two small numbers are equal under one key. It takes two such to make a tie.
func (m mark) repeats(other mark) bool {
	return m.key == other.key && m.text == other.text && len(strings.Trim(m.text, "01")) > 0
}

// contradicts reports whether two different values are the names of two things of one sort.
func (m mark) contradicts(other mark) bool {
	return m.key != "" && m.key == other.key && !m.label && m.Kind() == jsontree.String && other.Kind() == jsontree.String
}

// points reports whether two values are the same identifier, or one quotes the other.
func (m mark) points(other mark) bool {
	if len(m.text) > len(other.text) {
		m, other = other, m
	}
	if m.small {
		ids := strings.HasSuffix(m.key, "id") && strings.HasSuffix(other.key, "id")
		return m.text != "" && m.text == other.text && (ids || m.key == other.key && m.Kind() == jsontree.String)
	}
	return m.text == other.text || (len(m.text) > 2 || decimal.Is(m.text[1:])) && quotes(other.text, m.text)
}

// quotes reports whether text holds a word, and not as part of a longer one.
func quotes(text, word string) bool {
	inWord := func(at int) bool {
		return 0 <= at && at < len(text) && (unicode.IsLetter(rune(text[at])) || unicode.IsDigit(rune(text[at])))
	}
	for from := 0; ; from++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			return false
		}
		if from += at; !inWord(from-1) && !inWord(from+len(word)) {
			return true
		}
	}
}
