// Package results finds the values in a tool's result, whether they come as JSON or as text.
package results

import (
	"strings"
	"sync"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/lazy"
)

// Read returns the values of a CallToolResult as a tree with several roots: its structured content,
// and for each text the JSON in it, or else the text itself and the records on its lines.
// The records of a table are one more root, and so is JSON within a string. That comes last, after
// the tool's own nodes, since the tool's words need not hold for it.
// Reading stops soon after limit nodes. An error result has no values.
func Read(result []byte, limit int) (values *jsontree.Tree, own int) {
	envelope := envelopes.Get().(*jsontree.Tree)
	defer func() {
		if envelope.Len() < 1024 {
			envelope.Reset()
			envelopes.Put(envelope)
		}
	}()
	values = new(jsontree.Tree)
	root, err := envelope.Parse(result)
	if failed := root.Get("isError"); err != nil || failed.Valid() && failed.Raw() == "true" {
		return values, 0
	}
	structured := root.Get("structuredContent")
	if structured.Valid() {
		parse(values, structured.Raw())
	}
	// Structured content is often a mere wrapper round the text.
	repeats := structured.Len() > 1 || structured.Len() == 1 && first(structured).Kind() != jsontree.String
	for block := range root.Get("content").Children() {
		text := block.String("text") + block.Get("resource").String("text")
		switch {
		case values.Len() > limit:
		case text == "":
			parse(values, block.Raw()) // an image, a link or a blob
		case looksLikeJSON(text) && (repeats || parse(values, text)):
		default:
			values.Add(jsontree.Node{}, "", jsontree.String, text)
			readText(values, text, limit)
		}
	}
	readTables(values, limit)
	own = values.Len()
	readNested(values, limit)
	return values, own
}

// readNested takes the JSON that a member holds as a string, as a file's content or a response's body does.
func readNested(values *jsontree.Tree, limit int) {
	var nested []string
	for n := range values.All() {
		if raw := n.Raw(); n.Kind() == jsontree.String && n.Parent().Len() > 1 && (strings.HasPrefix(raw, `"{`) || strings.HasPrefix(raw, `"[`)) {
			nested = append(nested, n.Text())
		}
	}
	for _, text := range nested {
		if values.Len() <= limit && looksLikeJSON(text) {
			parse(values, text)
		}
	}
}

var envelopes = sync.Pool{New: func() any { return new(jsontree.Tree) }}

func parse(values *jsontree.Tree, text string) bool {
	_, err := values.Parse([]byte(text))
	return err == nil
}

func looksLikeJSON(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) > 1 && (text[0] == '{' && text[len(text)-1] == '}' || text[0] == '[' && text[len(text)-1] == ']')
}

// readText takes the JSON that a text holds among other words, or else its lines.
func readText(values *jsontree.Tree, text string, limit int) {
	start, end := strings.IndexAny(text, "{["), strings.LastIndexAny(text, "}]")
	if start >= 0 && end > start && strings.Contains(text[start:end], `":`) && parse(values, text[start:end+1]) {
		text = text[:start] + "\n" + text[end+1:]
	}
	r := lineReader{values: values}
	for line := range strings.Lines(text) {
		if values.Len() > limit {
			return
		}
		r.read(line)
	}
}

var quantity = lazy.Regexp(`^(\p{Sc}|[A-Z]{3} )?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?) ?([\pL%‰°\p{Sc}][\pL/°² ]{0,20})?(?: \(.*\))?$`)

// Quantity splits text such as "68 °F" or "$1,200.50" into its number and its unit, which may be empty.
func Quantity(text string) (number, unit string, ok bool) {
	if len(text) > 64 || !strings.ContainsAny(text[:min(len(text), 6)], "0123456789") || decimal.Is(text) {
		return "", "", false
	}
	if head, _, _ := strings.Cut(text, "("); strings.Count(head, "-") > 1 {
		return "", "", false // a date or an id, which is most of what comes here
	}
	m := quantity().FindStringSubmatch(text)
	if m == nil {
		return "", "", false
	}
	if unit = strings.TrimSpace(m[3]); unit == "" {
		unit = strings.TrimSpace(m[1])
	}
	return strings.ReplaceAll(m[2], ",", ""), unit, true
}

// Pair reads two numbers with fractions, written as "59.91, 10.74" or in brackets.
func Pair(text string) (first, second string, ok bool) {
	if len(text) > 80 {
		return "", "", false
	}
	first, second, _ = strings.Cut(strings.Trim(text, "[]() "), ",")
	first, second = strings.TrimSpace(first), strings.TrimSpace(second)
	return first, second, decimal.Is(first) && decimal.Is(second) && strings.Contains(first, ".")
}

var (
	instant = lazy.Regexp(`^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.0+)?(Z|[-+]\d\d:\d\d)$`)
	counted = lazy.Regexp(`^\D* (\p{Sc}?\d+(?:\.\d+)?(?: ?[\pL%°]+)?)(?:[ .,]\D*)?$`)
)

// WallClock splits an RFC 3339 time in whole seconds from its offset.
func WallClock(text string) (local, offset string, ok bool) {
	if len(text) < len("2006-01-02T15:04:05Z") || text[10] != 'T' {
		return "", "", false
	}
	if m := instant().FindStringSubmatch(text); m != nil {
		return m[1], m[2], true
	}
	return "", "", false
}

// SoleQuantity finds the one number of a short sentence, if it has a unit: "Try again in 37 seconds."
func SoleQuantity(sentence string) (number, unit string, ok bool) {
	if len(sentence) > 200 || !strings.ContainsAny(sentence, "0123456789") {
		return "", "", false
	}
	if m := counted().FindStringSubmatch(sentence); m != nil {
		return Quantity(m[1])
	}
	return "", "", false
}
