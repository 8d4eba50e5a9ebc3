package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/parse/jsonc"
	"bulla/proxy"
)

// Outline is a client's file as it is written, for the commands that edit it.
type Outline struct {
	Place
	Lists []*List
	Trust []Pair // the "trust_level" that Codex keeps for each project's folder
}

// List is one object of servers. Most files have one; ~/.claude.json has another for each project.
type List struct {
	Keys    []string // the way to it from the top of the file
	Folder  string   // the project that it serves; empty for all
	Entries []*Entry
}

// Entry is one server as it is written, with its variables unexpanded. A key of the wrong type
// reads as empty here, and is an error of Server.
type Entry struct {
	Name string
	Keys []string // the way to it from the top of the file
	Type string

	Command    []string // the program and its arguments
	CommandKey []string // the way to the program from the top of the file; "args" is beside it
	Env        []Pair

	URL, URLKey     string
	Headers         []Pair
	HeaderVariables []Pair // headers that Codex takes from the variable of that name
	BearerVariable  string // the same for a token

	Disabled bool

	member
	scope
	keys object
}

// Pair is one member of a table of text.
type Pair struct{ Name, Value string }

// Lookup returns the value of the pair with that name.
func Lookup(pairs []Pair, name string) (string, bool) {
	i := slices.IndexFunc(pairs, func(p Pair) bool { return p.Name == name })
	if i < 0 {
		return "", false
	}
	return pairs[i].Value, true
}

// ParseOutline reads the text of the file at path. One that is empty, or has no servers, has no lists.
func ParseOutline(path string, text []byte) (*Outline, error) {
	o := &Outline{Place: Locate(path)}
	root, err := parseTree(path, text)
	if errors.Is(err, jsonc.ErrEmpty) {
		return o, nil
	}
	if err != nil {
		return nil, err
	}
	top, err := root.object("a config")
	if err != nil {
		return nil, err
	}
	s, err := newScope(path, top, proxy.Server{})
	if err != nil {
		return nil, err
	}
	if s.wrapped {
		return nil, fmt.Errorf("%s: this is where wrap keeps servers; name the client's file", path)
	}
	o.Client = s.client
	for _, keys := range s.client.Dialect().listsIn(top) {
		if err := o.add(top, keys, o.Folder, s); err != nil {
			return nil, err
		}
	}
	projects, _ := top.get("projects").members("")
	for _, p := range projects {
		folder := filepath.Clean(p.name)
		if level, _ := (object{p}).at([]string{p.name, "trust_level"}).text(""); level != "" && filepath.IsAbs(folder) {
			o.Trust = append(o.Trust, Pair{folder, level})
		}
		if err := o.add(object{p}, []string{p.name, "mcpServers"}, folder, s.within(folder), "projects"); err != nil {
			return nil, err
		}
	}
	return o, nil
}

// add adds the list that keys lead to from parent, which above leads to from the top.
func (o *Outline) add(parent object, keys []string, folder string, s scope, above ...string) error {
	n := parent.at(keys)
	if !n.present() {
		return nil
	}
	servers, err := n.object(listSubject)
	l := &List{Keys: slices.Concat(above, keys), Folder: folder}
	for _, m := range servers {
		l.Entries = append(l.Entries, newEntry(m, s, l.Keys))
	}
	o.Lists = append(o.Lists, l)
	return err
}

// Entry returns the one that keys lead to from the top of the file, or nil. So does a nil Outline.
func (o *Outline) Entry(keys []string) *Entry {
	if o == nil {
		return nil
	}
	for _, l := range o.Lists {
		if slices.Equal(l.Keys, keys[:len(keys)-1]) {
			return l.Entry(keys[len(keys)-1])
		}
	}
	return nil
}

// Entry returns the one of that name, or nil.
func (l *List) Entry(name string) *Entry {
	if i := slices.IndexFunc(l.Entries, func(e *Entry) bool { return e.Name == name }); i >= 0 {
		return l.Entries[i]
	}
	return nil
}

// IsLocal reports whether l is the user's own list for one project, as ~/.claude.json has them.
func (l *List) IsLocal() bool { return l.Keys[0] == "projects" }

func newEntry(m member, s scope, list []string) *Entry {
	r := entry{member: m, scope: s}
	r.open()
	e := &Entry{Name: m.name, Keys: slices.Concat(list, []string{m.name}), Disabled: r.disabled, member: m, scope: s, keys: r.keys}
	text := func(key string) string {
		value, _ := r.keys.get(key).text("")
		return value
	}
	e.Type, e.BearerVariable = text("type"), text(BearerKey)
	e.Env, e.Headers, e.HeaderVariables = r.pairs(r.dialect.Env), r.pairs(r.dialect.Headers), r.pairs(HeaderVariablesKey)
	e.URLKey = r.urlKey()
	e.URL = text(e.URLKey)
	if e.CommandKey = slices.Concat(e.Keys, r.commandKey); r.keys.get("command").present() {
		program, args := r.commandLine()
		e.Command = append([]string{program}, args...)
	}
	return e
}

// Client returns whose entry e is.
func (e *Entry) Client() Client { return e.client }

// DefinedElsewhere reports whether e only has settings for a server of an extension or of another file.
func (e *Entry) DefinedElsewhere() bool {
	r := entry{member: e.member, scope: e.scope}
	return r.open() && r.definedElsewhere()
}

// KeyNames returns the names of the entry's keys, in order.
func (e *Entry) KeyNames() []string { return e.keys.names() }

// JSON returns the value of one of the entry's keys, or nil.
func (e *Entry) JSON(key string) jsontext.Value {
	var value any
	if n := e.keys.get(key); !n.present() || n.Decode(&value) != nil {
		return nil
	}
	text, _ := json.Marshal(value, json.Deterministic(true))
	return text
}

// Uses reports whether the entry gives a key a value that asks for anything.
func (e *Entry) Uses(key string) bool {
	return !slices.Contains([]string{"", "false", "[]", `["*"]`}, string(e.JSON(key)))
}

// Expand fills in the variables of text as the entry's client would, if it started from here.
func (e *Entry) Expand(text string) string {
	return (&entry{member: e.member, scope: e.scope}).expand(e.key, text)
}

// Server returns what the entry stands for, which for `bulla run` is the server behind it. With a
// fault that is Unset, that is still what the client would start.
func (e *Entry) Server() (proxy.Server, *Fault) {
	r := entry{member: e.member, scope: e.scope}
	return r.read(), r.fault()
}

// ServerInPlace is like Server, but leaves the server to start wherever bulla did.
func (e *Entry) ServerInPlace() (proxy.Server, *Fault) {
	inPlace := *e
	inPlace.dir = ""
	return inPlace.Server()
}

// Cause returns the first thing that is wrong, without its place.
func (f *Fault) Cause() string {
	if placed, ok := errors.AsType[*Error](f.Err); ok {
		return placed.Cause.Error()
	}
	return f.Err.Error()
}

// ReadOutline reads the file at path.
func ReadOutline(path string) (*Outline, error) {
	text, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ParseOutline(path, text)
}

// Named returns the entry of that name that holds in the file's own project, or an error.
func (o *Outline) Named(name string) (*Entry, error) {
	for _, l := range o.Lists {
		if e := l.Entry(name); e != nil && !l.IsLocal() {
			return e, nil
		}
	}
	return nil, fmt.Errorf("%s has no server %q", o.Path, name)
}
