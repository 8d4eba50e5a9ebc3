package wire

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Member is one member of an object. Its bytes belong to the text it was read from.
type Member struct {
	Name  []byte // without quotes or escapes
	Value []byte
	key   []byte // the name as it was written; nil if it was set here
}

// Object is a JSON object whose values stay as they were written, in order.
// No method changes its receiver, and nil is the empty object.
type Object []Member

// ParseObject returns the members of text, or nil if it is not a JSON object.
func ParseObject(text []byte) Object {
	s := scanner{text: text}
	var o Object
	if i, c := s.space(0); c != '{' || !s.ends(s.object(i, 1, &o, nil)) {
		return nil
	}
	return o
}

// Get returns a member's value, or nil. Of duplicates it takes the last, as most readers do.
func (o Object) Get(name string) []byte {
	for i := len(o) - 1; i >= 0; i-- {
		if string(o[i].Name) == name {
			return o[i].Value
		}
	}
	return nil
}

// With returns o with a member replaced in place, or else added last. A nil value removes it.
func (o Object) With(name string, value []byte) Object {
	if value == nil {
		return o.Without(name)
	}
	changed, found := append(make(Object, 0, len(o)+1), o...), false
	for i := range changed {
		if string(changed[i].Name) == name {
			changed[i].Value, found = value, true
		}
	}
	if !found {
		changed = append(changed, Member{Name: []byte(name), Value: value})
	}
	return changed
}

// WithText is With for a string.
func (o Object) WithText(name, text string) Object { return o.With(name, Quote(text)) }

// Without returns o less the named members.
func (o Object) Without(names ...string) Object {
	named := func(m Member) bool {
		return slices.ContainsFunc(names, func(name string) bool { return name == string(m.Name) })
	}
	if !slices.ContainsFunc(o, named) {
		return o
	}
	return slices.DeleteFunc(slices.Clone(o), named)
}

// JSON returns the object as text.
func (o Object) JSON() []byte { return o.appendTo(make([]byte, 0, o.size())) }

// Page returns an object whose one member is a list of entries. It copies each of them once.
func Page(name string, entries []Object) []byte {
	size := len(name) + len(`{"":[]}`)
	for _, entry := range entries {
		size += entry.size() + 1
	}
	text := append(append(append(make([]byte, 0, size), '{'), Quote(name)...), ":["...)
	for i, entry := range entries {
		if i > 0 {
			text = append(text, ',')
		}
		text = entry.appendTo(text)
	}
	return append(text, "]}"...)
}

func (o Object) size() int {
	size := 2
	for _, m := range o {
		size += len(m.Name) + len(m.Value) + 4
	}
	return size
}

func (o Object) appendTo(text []byte) []byte {
	text = append(text, '{')
	for i, m := range o {
		if i > 0 {
			text = append(text, ',')
		}
		if m.key == nil {
			text, _ = jsontext.AppendQuote(text, m.Name)
		}
		text = append(append(append(text, m.key...), ':'), m.Value...)
	}
	return append(text, '}')
}

// Get follows names down through nested objects. It returns nil if one is missing.
func Get(text []byte, names ...string) []byte {
	for _, name := range names {
		text = ParseObject(text).Get(name)
	}
	return text
}

// Elements returns the elements of text, or nil if it is not a JSON array.
func Elements(text []byte) [][]byte {
	s := scanner{text: text}
	var elements [][]byte
	if i, c := s.space(0); c != '[' || !s.ends(s.array(i, 1, &elements)) {
		return nil
	}
	return elements
}

// Array joins values into a JSON array.
func Array(values ...[]byte) []byte {
	return slices.Concat([]byte("["), bytes.Join(values, []byte(",")), []byte("]"))
}

// Depth returns how deeply a value nests.
func Depth(value []byte) int {
	s := scanner{text: value}
	s.value(0, 0)
	return s.deepest
}

// IsObject reports whether a value is an object.
func IsObject(value []byte) bool { return len(value) > 0 && value[0] == '{' }

// IsArray reports whether a value is an array.
func IsArray(value []byte) bool { return len(value) > 0 && value[0] == '[' }

// IsString reports whether a value is a string.
func IsString(value []byte) bool { return len(value) > 1 && value[0] == '"' }

// IsNumber reports whether a value is a number.
func IsNumber(value []byte) bool { return len(value) > 0 && (value[0] == '-' || value[0]-'0' <= 9) }

// IsTrue reports whether a value is true.
func IsTrue(value []byte) bool { return string(value) == "true" }

// Text returns the text of a string, and "" for any other value.
func Text(value []byte) string {
	if !IsString(value) {
		return ""
	}
	return string(unquote(value))
}

// Quote returns text as a JSON string. Bad UTF-8 becomes U+FFFD.
func Quote(text string) []byte {
	quoted, _ := jsontext.AppendQuote(make([]byte, 0, len(text)+2), text)
	return quoted
}

// Int returns n as a JSON number.
func Int(n int64) []byte { return strconv.AppendInt(nil, n, 10) }

// Key returns a map key for an id or a progress token. It is the same however a string is
// escaped, and differs between 1 and "1".
func Key(id []byte) string {
	if IsString(id) {
		return `"` + string(unquote(id))
	}
	return string(id)
}

// OneLine returns valid JSON without line breaks, which can only be white space there.
// Some readers end a message at a carriage return, so that goes too.
func OneLine(text []byte) []byte {
	if bytes.IndexByte(text, '\n') >= 0 || bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.Clone(text)
		blankBreaks(text)
	}
	return bytes.TrimSpace(text)
}

func blankBreaks(text []byte) {
	for i, c := range text {
		if c == '\n' || c == '\r' {
			text[i] = ' '
		}
	}
}

// Unquote returns the object that a string has as its text, or nil if that is anything else or has
// a duplicate key. It also reports whether two keys somewhere in it differ only in case.
func Unquote(value []byte) (object []byte, twins bool) {
	s := scanner{text: bytes.TrimSpace([]byte(Text(value))), unique: true}
	if !IsObject(s.text) || !s.ends(s.value(0, 0)) || s.duplicate != nil {
		return nil, false
	}
	return OneLine(s.text), s.twins
}
