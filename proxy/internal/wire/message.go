package wire

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Message is a JSON-RPC message. Its bytes belong to the line it was read from, and its Body
// is overwritten by the next Parse.
type Message struct {
	ID     []byte // a string or a number; nil for a notification
	Method string // empty for a response
	Params []byte
	Result []byte
	Error  []byte
	Body   Object // the members of Params or of Result

	envelope Object
	scanner  scanner
}

// The ways in which valid JSON can be a bad message.
var (
	ErrNotMessage = errors.New("not a JSON-RPC request, notification or response")
	errAmbiguous  = errors.New("a key is given twice")
)

// Parse reads a line into m, turning any line breaks in it into spaces.
func (m *Message) Parse(line []byte) error { return m.parse(line, false) }

// ParseUnique is Parse, but also refuses a request that two readers could read differently: one
// with a duplicate key at any depth, or with keys that differ only in case in its envelope or params.
func (m *Message) ParseUnique(line []byte) error {
	if err := m.parse(line, true); err != nil || m.Method == "" {
		return err
	}
	if name := m.scanner.duplicate; name != nil {
		return fmt.Errorf("%w: %.100q", errAmbiguous, name)
	}
	if m.HasTwins() {
		for a, b := range m.envelope.Twins() {
			return fmt.Errorf("%w: %.100q and %.100q", errAmbiguous, a, b)
		}
		for a, b := range m.Body.Twins() {
			return fmt.Errorf("%w: %.100q and %.100q", errAmbiguous, a, b)
		}
	}
	return nil
}

// HasTwins reports whether ParseUnique passed an object with keys that differ only in case.
func (m *Message) HasTwins() bool { return m.scanner.twins }

// Release lets go of the last line if it was large, so that an idle reader does not pin it.
func (m *Message) Release() {
	if len(m.scanner.text) > smallBuffer {
		*m = Message{}
	}
}

func (m *Message) parse(line []byte, unique bool) error {
	*m = Message{Body: m.Body[:0], envelope: m.envelope[:0],
		scanner: scanner{text: line, unique: unique, names: m.scanner.names[:0]}}
	s := &m.scanner
	i, c := s.space(0)
	if c == '{' {
		i = s.object(i, 1, &m.envelope, &m.Body)
	} else {
		i = s.value(i, 0)
	}
	if !s.ends(i) {
		return s.err()
	}
	if s.breaks {
		blankBreaks(line)
	}
	return m.classify()
}

func (m *Message) classify() error {
	field := func(name string) []byte {
		if value := m.envelope.Get(name); string(value) != "null" {
			return value
		}
		return nil
	}
	m.ID, m.Method = field("id"), Text(field("method"))
	if m.ID != nil && !isID(m.ID) {
		return ErrNotMessage
	}
	if m.Method != "" {
		if m.Params = field("params"); m.Params != nil && !IsObject(m.Params) {
			return ErrNotMessage
		}
		m.ownBody(m.Params, "result")
		return nil
	}
	if m.Error = field("error"); m.Error == nil {
		if m.Result = m.envelope.Get("result"); m.Result == nil {
			return ErrNotMessage
		}
	}
	m.ownBody(m.Result, "params")
	return nil
}

// ownBody makes sure that Body was read from value, and not from a stray member of the envelope.
func (m *Message) ownBody(value []byte, stray string) {
	if !IsObject(value) || m.envelope.Get(stray) != nil {
		m.Body = ParseObject(value)
	}
}

func isID(value []byte) bool { return IsString(value) || IsNumber(value) }

// Split returns the messages of a line: the elements of a batch, or else nothing.
func Split(line []byte) [][]byte {
	if line = bytes.TrimLeft(line, " \t"); IsArray(line) {
		return Elements(line)
	}
	return nil
}

// EachMessage calls handle with each element of a batch, or else with the line.
func EachMessage(line []byte, handle func(message []byte)) {
	messages := Split(line)
	if messages == nil {
		handle(line)
	}
	for _, message := range messages {
		handle(message)
	}
}

// Frame is an outgoing message in two parts, so that a large body need not be copied to be sent.
// A closing brace ends it.
type Frame struct{ Head, Body []byte }

// Request frames a request, or with a nil id a notification. Its params may be nil.
func Request(id []byte, method string, params []byte) Frame {
	head := append(make([]byte, 0, 48+len(id)+len(method)), `{"jsonrpc":"2.0",`...)
	if id != nil {
		head = append(append(append(head, `"id":`...), id...), ',')
	}
	head, _ = jsontext.AppendQuote(append(head, `"method":`...), method)
	if params != nil {
		head = append(head, `,"params":`...)
	}
	return Frame{head, params}
}

// Response frames a failure if there is one, and otherwise a result. A nil id is left out.
func Response(id, result, failure []byte) Frame {
	head := append(make([]byte, 0, 32+len(id)), `{"jsonrpc":"2.0",`...)
	if id != nil {
		head = append(append(append(head, `"id":`...), id...), ',')
	}
	if failure != nil {
		return Frame{append(head, `"error":`...), failure}
	}
	return Frame{append(head, `"result":`...), result}
}

// Whole frames a message that is already written, and so ends with its closing brace.
func Whole(message []byte) Frame { return Frame{Body: message[:len(message)-1]} }

// Failure returns a JSON-RPC error object.
func Failure(code int, format string, args ...any) []byte {
	return Object{}.With("code", Int(int64(code))).WithText("message", fmt.Sprintf(format, args...)).JSON()
}

// JSON returns the whole message.
func (f Frame) JSON() []byte { return slices.Concat(f.Head, f.Body, []byte("}")) }
