package jsonc

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Object is a JSON object that can be edited. What is not edited keeps its bytes.
type Object struct {
	Members []*Member

	opening, closing string // the text before the first member and after the last, braces included
	trailingComma    bool
	style            Style
	indent           string // of the line that opens it
	inline           bool   // it opens within a line that an object around it opens too
}

// Member is a name and a value, with the comments above them and on their line.
type Member struct {
	Name string

	lead, key, value, beforeComma, tail string
	child                               *Object // the value, once it has been opened
}

// Style is how a file is laid out. A file on one line has the zero Style.
type Style struct{ Newline, Indent string }

// ParseObject reads a whole text that holds an object.
func ParseObject(text string) (*Object, error) {
	o, err := parseObject(text)
	if err == nil && len(o.Members) > 0 && strings.Contains(o.Members[0].lead, "\n") {
		o.style = Style{"\n", lastLine(o.Members[0].lead)}
		if strings.Contains(o.Members[0].lead, "\r\n") {
			o.style.Newline = "\r\n"
		}
	}
	return o, err
}

var (
	comment = regexp.MustCompile(`//[^\r\n]*|(?s:/\*.*?\*/)`)
	// restOfLine matches the comments that end a line, and so belong to what precedes them.
	restOfLine = regexp.MustCompile(`^((?:[ \t]*/\*(?:[^*\n]|\*+[^*/\n])*\*+/)*[ \t]*(?://[^\r\n]*)?)\r?\n`)
)

func parseObject(text string) (*Object, error) {
	root, err := Parse([]byte(text))
	if err != nil {
		return nil, err
	}
	tree, ok := root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("not an object")
	}
	at := root.StartOffset + 1
	finishLine := func() string {
		if m := restOfLine.FindStringSubmatch(text[at:root.EndOffset]); m != nil {
			at += len(m[1])
			return m[1]
		}
		return ""
	}
	o := &Object{opening: text[:root.StartOffset+1] + finishLine()}
	for i, t := range tree.Members {
		m := &Member{
			Name:  t.Name.Value.(hujson.Literal).String(),
			lead:  text[at:t.Name.StartOffset],
			key:   text[t.Name.StartOffset:t.Value.StartOffset],
			value: text[t.Value.StartOffset:t.Value.EndOffset],
		}
		at = t.Value.EndOffset
		if last := i == len(tree.Members)-1; !last || t.Value.AfterExtra != nil {
			m.beforeComma, o.trailingComma = string(t.Value.AfterExtra), last
			at += len(m.beforeComma) + len(",")
		}
		m.tail = finishLine()
		o.Members = append(o.Members, m)
	}
	o.closing = text[at:]
	return o, nil
}

// Style returns the layout of the text that o is part of.
func (o *Object) Style() Style { return o.style }

func (o *Object) String() string {
	var b strings.Builder
	b.WriteString(o.opening)
	for i, m := range o.Members {
		b.WriteString(m.lead + m.key + m.Text() + m.beforeComma)
		if i < len(o.Members)-1 || o.trailingComma {
			b.WriteByte(',')
		}
		b.WriteString(m.tail)
	}
	b.WriteString(o.closing)
	return b.String()
}

// Get returns the member of that name, or nil. Of two it returns the last, as clients read it.
func (o *Object) Get(name string) *Member {
	for _, m := range slices.Backward(o.Members) {
		if m.Name == name {
			return m
		}
	}
	return nil
}

// Child opens the value of a member for editing. It returns nil unless that is an object.
func (o *Object) Child(name string) *Object {
	m := o.Get(name)
	if m == nil {
		return nil
	}
	if m.child == nil && strings.HasPrefix(m.value, "{") {
		m.child, _ = parseObject(m.value) // it has parsed once, as part of o
		m.child.style, m.child.indent, m.child.inline = o.style, lastLine(m.lead), !strings.Contains(m.lead, "\n")
	}
	return m.child
}

// Text returns the value as it is written.
func (m *Member) Text() string {
	if m.child != nil {
		return m.child.String()
	}
	return m.value
}

// Plain returns the value as JSON without comments or spaces.
func (m *Member) Plain() string {
	plain, _ := hujson.Minimize([]byte(m.Text()))
	return string(plain)
}

// Strings returns every string within the value, keys included.
func (m *Member) Strings() []string {
	var found []string
	tree, _ := hujson.Parse([]byte(m.Text()))
	for v := range tree.All() {
		if literal, ok := v.Value.(hujson.Literal); ok && literal.Kind() == '"' {
			found = append(found, literal.String())
		}
	}
	return found
}

// Decode reads the value into v, as encoding/json does.
func (m *Member) Decode(v any) error { return json.Unmarshal([]byte(m.Plain()), v) }

// Decode reads JSON with comments into v, as encoding/json does.
func Decode(text []byte, v any) error {
	root, err := Parse(text)
	if err != nil {
		return err
	}
	root.Minimize()
	return json.Unmarshal(root.Pack(), v)
}

// Format returns value as JSON in this style, for a line that starts with indent.
// The value must be one that encoding/json can encode.
func (s Style) Format(value any, indent string) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if s.Newline != "" {
		encoder.SetIndent(indent, s.Indent)
	}
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.ReplaceAll(strings.TrimSpace(b.String()), "\n", s.Newline)
}

// lastLine returns the indentation of the line on which text ends, if text holds its start.
func lastLine(text string) string {
	i := strings.LastIndexByte(text, '\n')
	if i < 0 {
		return ""
	}
	line := text[i+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
