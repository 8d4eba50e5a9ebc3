package convention

import (
	"errors"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
)

// The quantity of an enum's member is its words in lower case, and that of a typed value its JSON.
var spellingForms = map[string]form{
	"snake_case":  words("_", strings.ToLower, strings.ToLower),
	"upper_snake": words("_", strings.ToUpper, strings.ToUpper),
	"kebab_case":  words("-", strings.ToLower, strings.ToLower),
	"camel_case":  words("", strings.ToLower, capitalise),
	"pascal_case": words("", capitalise, capitalise),
	"title_case":  words(" ", capitalise, capitalise),

	"json":   {read: readJSON, write: writeAsIs},
	"quoted": {read: readQuoted, write: writeQuoted},
}

func words(separator string, first, others func(string) string) form {
	spell := func(q quantity) string {
		all := strings.Fields(q.text)
		for i, word := range all {
			if all[i] = others(word); i == 0 {
				all[i] = first(word)
			}
		}
		return strings.Join(all, separator)
	}
	write := func(q quantity, _ End) (string, error) { return spell(q), nil }
	return form{write: write, read: func(text string, from End) (quantity, error) {
		q := quantity{text: phrase.Spaced(text)}
		if spell(q) != text || text == "" {
			return quantity{}, notIn(text, from.Convention)
		}
		return q, nil
	}}
}

func capitalise(word string) string {
	letters := []rune(word)
	return string(unicode.ToUpper(letters[0])) + string(letters[1:])
}

func readJSON(text string, from End) (quantity, error) {
	if !jsontext.Value(text).IsValid() {
		return quantity{}, notIn(text, from.Convention)
	}
	return quantity{text: strings.TrimSpace(text)}, nil
}

// readQuoted takes JSON inside a JSON string, as a model sends it, or without the quotes, as a shell leaves it.
func readQuoted(text string, from End) (quantity, error) {
	if n, err := new(jsontree.Tree).Parse([]byte(text)); err == nil && n.Kind() == jsontree.String {
		text = n.Text()
	}
	return readJSON(text, from)
}

func writeQuoted(q quantity, _ End) (string, error) {
	quoted, ok := jsontree.Quote(q.text)
	if !ok {
		return "", errors.New("the bytes are not text")
	}
	return quoted, nil
}
