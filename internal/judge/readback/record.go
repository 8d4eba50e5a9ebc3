package readback

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
)

const maxMark = 200

// mark is a value that can identify a record.
type mark struct {
	node      jsontree.Node
	label     string // its key, as written
	written   []byte
	key, text string // folded, and as spaced gives it
	id        bool   // its key is that of an id
}

func newMark(p *pack.Pack, n jsontree.Node, label, text string) mark {
	name := p.Name(label)
	id := slices.Contains(idWords, name.Word(len(name.Tokens)-1))
	return mark{n, label, []byte(text), phrase.Fold(label), spaced(text), id}
}

// spaced returns the words of a text in lower case with a space at either end, so that one such
// text contains another only as whole words.
func spaced(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	if words == nil {
		return ""
	}
	return " " + strings.Join(words, " ") + " "
}

// marksIn returns those among an object's own members.
func marksIn(p *pack.Pack, object jsontree.Node) (marks []mark) {
	for _, n := range members(object) {
		if len(n.Raw()) > maxMark || p.Plays(n.Key(), pack.CommonKey, pack.UnitKey, pack.CurrencyKey, pack.ZoneKey) {
			continue
		}
		if m := newMark(p, n, n.Key(), n.Text()); m.text != "" && (m.id || n.Kind() == jsontree.String) {
			marks = append(marks, m)
		}
	}
	return marks
}

// members returns the strings and numbers among the first of an object's members.
func members(object jsontree.Node) (all []jsontree.Node) {
	if !object.Valid() {
		return nil
	}
	for n := range object.Children() {
		if n.Index() >= maxSiblings {
			break
		}
		if n.Scalar() {
			all = append(all, n)
		}
	}
	return all
}

// marksAround returns those of the objects around a value, nearest first, as far as any list.
func marksAround(p *pack.Pack, n jsontree.Node) (marks []mark, listed bool) {
	for n = n.Parent(); n.Valid() && len(marks) < maxSiblings; n = n.Parent() {
		if n.Kind() == jsontree.Array {
			return marks, true
		}
		marks = append(marks, marksIn(p, n)...)
	}
	return marks, false
}

// record is what says which thing a part of a result is about.
type record struct {
	text   string            // all its marks and sentences, spaced
	byKey  map[string]string // the nearest mark with each key
	listed bool              // it is one of several
}

func newRecord(marks []mark, sentences string, listed bool) *record {
	r := &record{byKey: map[string]string{}, listed: listed}
	texts := []string{spaced(sentences)}
	for _, m := range slices.Backward(marks) {
		r.byKey[m.key], texts = m.text, append(texts, m.text)
	}
	r.text = strings.Join(texts, "|")
	return r
}

func (r *record) holds(m mark) bool { return m.text != "" && strings.Contains(r.text, m.text) }

// denies reports whether the record has something else under a mark's key.
func (r *record) denies(m mark) bool {
	own, ok := r.byKey[m.key]
	return ok && m.key != "" && own != m.text
}

// tie is how surely a record is the one that was written.
type tie uint8

const (
	untied tie = iota
	alike      // it is in a list, and has the same name or the like, as an older record might
	same
)

// counted reports whether an id is a short number, which things of every kind may have.
func (m mark) counted() bool {
	const longest = 6
	return len(m.written) <= longest && decimal.Is(string(m.written))
}

func (r *record) tie(v *value, a *answer) tie {
	if v.write == a.own && !v.listed && !r.listed {
		return same
	}
	if v.id.text != "" && !v.listed {
		other, hasID := r.byKey["id"]
		switch {
		case r.denies(v.id):
			return untied
		case r.holds(v.id) && v.id.counted() && unrelated(v.tool, a.tool): // its other marks must tell
		case r.holds(v.id):
			return same
		case hasID && !slices.ContainsFunc(v.marks, func(m mark) bool { return m.text == other }):
			return untied
		}
	}
	switch {
	case slices.ContainsFunc(v.marks, r.denies), !slices.ContainsFunc(v.marks, r.holds):
		return untied
	case r.listed:
		return alike
	}
	return same
}

// idInProse matches a word such as ch_51, x1 or #42.
var idInProse = regexp.MustCompile(`#\d+|\b\pL+[_-]?\d[\w-]*|\b\pL+_\w+\d\w*`)

// issuedID finds the id that a write's own result gives its record.
func (a *answer) issuedID() mark {
	var best mark
	worth := 0
	for n := range a.values.All() {
		if n.Kind() != jsontree.Object || depth(n) > maxDepth || inList(n) {
			continue
		}
		for _, m := range marksIn(a.pack(), n) {
			if w := a.worthAsID(m); w > worth {
				best, worth = m, w
			}
		}
	}
	if worth > 0 {
		return best
	}
	for _, text := range a.texts {
		for _, word := range idInProse.FindAllString(text, maxSiblings) {
			if word = strings.TrimPrefix(word, "#"); !strings.Contains(a.own.root.Raw(), word) {
				return newMark(a.pack(), jsontree.Node{}, "id", word)
			}
		}
	}
	return mark{}
}

// worthAsID puts "id" before a key that the tool is named for, and that before any other id.
// What the call itself gave, such as its customer's id, is none.
func (a *answer) worthAsID(m mark) int {
	name := a.pack().Name(m.label)
	switch given := slices.ContainsFunc(a.given, func(g mark) bool { return g.text == m.text }); {
	case m.key == "id":
		return 3
	case given, slices.Contains(exchangeWords, name.Word(0)):
		return 0
	case slices.ContainsFunc(toolWords(a.tool), akin(name.Word(0))) && (m.id || idInProse.Match(m.written)):
		return 2
	case m.id:
		return 1
	}
	return 0
}
