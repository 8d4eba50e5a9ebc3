// Package jsonc reads and edits JSON with comments, as MCP clients keep their configs.
package jsonc

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/tailscale/hujson"
)

// maxDepth keeps the recursive parser far from the end of the stack.
const maxDepth = 1000

// syntaxError is a fault in the text, and its place.
type syntaxError struct {
	line, column int
	cause        string
}

func (e *syntaxError) Error() string { return fmt.Sprintf("%d:%d: %s", e.line, e.column, e.cause) }

// ErrEmpty is the error for a text with nothing in it but comments, if even those.
var ErrEmpty error = &syntaxError{1, 1, "the file is empty"}

var (
	bom        = []byte("\ufeff")
	parserText = regexp.MustCompile(`(?s)^hujson: line (\d+), column (\d+): (.*)`)
	badEscape  = regexp.MustCompile(`^invalid literal: ".*\\`)
)

// Parse returns the syntax tree of text, whose offsets are offsets into text. An error starts with
// its line and column.
func Parse(text []byte) (hujson.Value, error) {
	if at := tooDeep(text); at >= 0 {
		line := 1 + bytes.Count(text[:at], []byte("\n"))
		column := at - bytes.LastIndexByte(text[:at], '\n')
		return hujson.Value{}, &syntaxError{line, column, fmt.Sprintf("nested more than %d deep", maxDepth)}
	}
	// The parser takes no byte order mark, nor a comment that ends with the file.
	padded := slices.Concat(text, []byte("\n"))
	if bytes.HasPrefix(padded, bom) {
		copy(padded, "   ")
	}
	root, err := hujson.Parse(padded)
	switch {
	case err == nil:
		return root, nil
	case len(bytes.TrimSpace(comment.ReplaceAll(padded, nil))) == 0:
		return root, ErrEmpty
	}
	return root, explain(err)
}

func explain(err error) *syntaxError {
	m := parserText.FindStringSubmatch(err.Error())
	if m == nil {
		return &syntaxError{1, 1, err.Error()}
	}
	line, _ := strconv.Atoi(m[1])
	column, _ := strconv.Atoi(m[2])
	// The parser quotes a bad literal, which may be a secret.
	switch {
	case badEscape.MatchString(m[3]):
		m[3] = `invalid string: write each backslash as \\`
	case bytes.HasPrefix([]byte(m[3]), []byte("invalid literal")):
		m[3] = "invalid value: text goes between double quotes, on one line"
	}
	return &syntaxError{line, column, m[3]}
}

// tooDeep returns the offset of the first bracket past maxDepth, or -1.
func tooDeep(text []byte) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '{' || rest[0] == '[':
			if depth++; depth > maxDepth {
				return i
			}
		case rest[0] == '}' || rest[0] == ']':
			depth--
		case rest[0] == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case bytes.HasPrefix(rest, []byte("//")):
			line, _, _ := bytes.Cut(rest, []byte("\n"))
			i += len(line)
		case bytes.HasPrefix(rest, []byte("/*")):
			inside, _, _ := bytes.Cut(rest[2:], []byte("*/"))
			i += len(inside) + 3
		}
	}
	return -1
}
