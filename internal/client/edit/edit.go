// Package edit changes values in a client's config, be it JSON with comments or TOML. What is not
// changed keeps its bytes, and no comment is lost.
package edit

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"bulla/internal/client/config"
	"bulla/internal/parse/jsonc"
)

// Document is a file that is open for editing. A path is the keys that lead to a value from the top.
type Document interface {
	// Names returns the keys of the table at path, if there is one.
	Names(path []string) []string
	// Set gives path a value, and makes the tables that lead to it. The value is text, a number, a
	// truth value or a list of those; in JSON it may be anything.
	Set(path []string, value any)
	// SetAfter is like Set for a key beside path. If it is new, it comes right after that one.
	SetAfter(path []string, name string, value any)
	// Splice replaces the first n elements of the list at path by words.
	Splice(path []string, n int, words []string)
	// Rename changes the last key of path.
	Rename(path []string, name string)
	// Delete takes out a value, if it is there, and leaves its comments.
	Delete(path []string)

	Bytes() []byte
}

// Open takes text that package config has read as the file at path.
func Open(path string, text []byte) (Document, error) {
	if config.IsTOML(path) {
		return openTOML(path, string(text))
	}
	root, err := jsonc.ParseObject(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: a client's config is JSON in UTF-8, and this is not", path)
	}
	return jsonDocument{root}, nil
}

// span is a range of bytes.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

func (s span) replace(text, with string) string { return text[:s.start] + with + text[s.end:] }

// format spells a value on one line. What JSON makes of text and of a list is TOML too, but for DEL.
func format(value any) string {
	if words, ok := value.([]string); ok {
		return "[" + formatWords(words) + "]"
	}
	return strings.ReplaceAll(jsonc.Style{}.Format(value, ""), "\x7f", `\u007f`)
}

func formatWords(words []string) string {
	spelt := make([]string, len(words))
	for i, word := range words {
		spelt[i] = format(word)
	}
	return strings.Join(spelt, ", ")
}

// lineStart matches a line break and the indentation after it, at the end of a text.
var lineStart = regexp.MustCompile(`\r?\n[ \t]*$`)

// list is an array in a text, which both syntaxes spell alike but for their comments.
type list struct {
	span
	elements []span
	comment  *regexp.Regexp
}

// splice returns text with words in place of the list's first n elements. They share one line.
func (l list) splice(text string, n int, words []string) string {
	if len(l.elements) == 0 {
		return span{l.start + 1, l.start + 1}.replace(text, formatWords(words))
	}
	at := l.elements[0].start
	line := lineStart.FindString(text[l.start:at])
	var comments string
	end := at
	for i, dropped := range l.elements[:n] {
		gap := span{dropped.end, l.end - 1}
		if i+1 < len(l.elements) {
			gap.end = l.elements[i+1].start
		}
		for _, comment := range l.comment.FindAllString(gap.of(text), -1) {
			comments += comment + cmp.Or(line, newline(text))
		}
		end = gap.end
	}
	added := formatWords(words)
	switch {
	case n == len(l.elements): // keep the line of the closing bracket
		added += lineStart.FindString(text[at:end])
	case added != "":
		added += "," + cmp.Or(line, " ")
	}
	return span{at, end}.replace(text, comments+added)
}

func newline(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// split returns the path of the table that holds path, and the key in it.
func split(path []string) (table []string, name string) {
	return path[: len(path)-1 : len(path)-1], path[len(path)-1]
}
