package metatools

import (
	"sort"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/output/terminal"
)

const (
	// maxReply keeps a whole message, with both copies of its reply and its envelope, within 8 KB.
	maxReply = 7500
	// maxEntries is more than a list in such a reply can hold.
	maxEntries = 64
	// Arguments up to smallArguments count towards maxReply when they are echoed.
	smallArguments = 1024

	maxName     = 128
	maxValue    = 240
	maxSentence = 480
)

// toolResult is a CallToolResult.
type toolResult struct {
	Content    []textContent  `json:"content"`
	Structured jsontext.Value `json:"structuredContent,omitzero"`
	IsError    bool           `json:"isError,omitzero"`
}

type textContent struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// jsonResult gives a reply both as text and as structured content.
func jsonResult(reply any, isError bool) jsontext.Value {
	text := encode(reply)
	return encode(toolResult{[]textContent{{"text", string(text)}}, text, isError})
}

// errorResult has no structured content, because clients hold that to the tool's output schema
// even in an error.
func errorResult(text string) jsontext.Value {
	return encode(toolResult{Content: []textContent{{"text", text}}, IsError: true})
}

func encode(v any) jsontext.Value {
	text, err := json.Marshal(v, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // only this package's own types are encoded
	}
	return text
}

// fit returns the result for the largest reply within maxReply. build cuts each of the reply's
// lists to n entries. echo is the arguments in the reply, if any.
func fit(echo jsontext.Value, build func(n int) any) jsontext.Value {
	limit := maxReply
	if len(echo) > smallArguments {
		limit += len(jsonResult(echo, false))
	}
	var result jsontext.Value
	largest(func(n int) bool {
		result = jsonResult(build(n), false)
		return len(result) <= limit
	})
	return result
}

// largest calls fits with several n up to maxEntries, and last with the largest that fits, or 0.
func largest(fits func(n int) bool) {
	if !fits(maxEntries) {
		fits(sort.Search(maxEntries, func(n int) bool { return !fits(n + 1) }))
	}
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

func name(s string) string     { return terminal.Clip(terminal.Line(s), maxName) }
func sentence(s string) string { return terminal.Clip(terminal.Line(s), maxSentence) }

// brief returns a value as it is, or if it is long, the start of its JSON as a string.
func brief(v jsontext.Value) jsontext.Value {
	if len(v) <= maxValue {
		return v.Clone()
	}
	text := string(v)
	if v.Kind() == '"' {
		_ = json.Unmarshal(v, &text, jsontext.AllowInvalidUTF8(true)) // if it fails, the raw text serves
	}
	return encode(terminal.Clip(text, maxValue/2))
}
