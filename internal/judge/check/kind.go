package check

import (
	"slices"
	"strings"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
	"bulla/internal/parse/schema"
)

var (
	makingVerbs = []string{"create", "add", "insert", "write", "send", "post", "mark", "archive", "close", "cancel", "run"}
	// aspects are of a thing, and are not things with ids of their own.
	aspects = []string{"a", "an", "the", "one", "info", "detail", "details", "status", "state", "metadata", "content", "history", "summary"}
	// joiners stand between two things in a name.
	joiners = []string{"to", "from", "in", "on", "of", "for", "with", "and", "or"}
)

func isVerb(word string) bool {
	return slices.Contains(readingVerbs, word) || slices.Contains(changingVerbs, word) || slices.Contains(makingVerbs, word)
}

// nounsOf returns the words of a tool's name for what it acts on, in the number that they have there.
func nounsOf(tool string) []string {
	words := strings.Fields(phrase.Spaced(tool))
	if by := slices.Index(words, "by"); by > 0 {
		words = words[:by]
	}
	if verb := max(slices.IndexFunc(words, isVerb), 0); verb == len(words)-1 {
		words = words[:verb]
	} else if len(words) > 0 {
		words = words[verb+1:]
	}
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(aspects, word) })
}

// headOf returns the word that says what kind of thing a name is of: an issue_label is a label. It
// is "" for a name that joins two things.
func headOf(words []string) string {
	words = meaning(strings.Join(words, " "))
	switch last := len(words) - 1; {
	case last < 0, slices.ContainsFunc(words, func(word string) bool { return slices.Contains(joiners, word) }):
		return ""
	case last > 0 && words[last] == "request": // a pull request is a pull
		return words[last-1]
	default:
		return words[last]
	}
}

// ownKind returns the kind of thing that a bare id or name in an object is of, or "" if that is in
// doubt. Of the things in a tool's name it is the first that the field's description names, or else the last.
func (p *Pass) ownKind(object jsontree.Node, field *schema.Shape) string {
	if kind := kindIn(object.Name()); kind != "" && !slices.Contains(containers, kind) {
		return kind
	}
	nouns := nounsOf(p.Tool.Name)
	singular := meaning(strings.Join(nouns, " "))
	for _, word := range meaning(field.Description) {
		if slices.Contains(singular, word) && !slices.Contains(joiners, word) && word != "request" {
			return word
		}
	}
	// The one id of list_issue_comments is an issue's.
	if last := len(nouns) - 1; last > 0 && isPlural(nouns[last]) {
		nouns = nouns[:last]
	}
	return headOf(nouns)
}

// kindIn returns the kind of thing that a key is named for, or "".
func kindIn(key string) string {
	return headOf(slices.DeleteFunc(meaning(key), func(word string) bool { return word != "issue" && slices.Contains(idWords, word) }))
}

// containers are the keys that hold things of any kind.
var containers = []string{"data", "item", "result", "node", "edge", "record", "value", "param", "input"}

func isPlural(word string) bool {
	return strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
}
