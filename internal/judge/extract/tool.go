// Package extract reads tool definitions. It finds the dimension that each field lies on, and has
// extractors make graded claims about its convention. No extractor sees another's claims.
package extract

import (
	"maps"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// cachedReadings bounds what is remembered of one server's fields that no schema declares.
const cachedReadings = 1024

// Listing is what a server says about itself.
type Listing struct {
	Server       string // its name in the config
	Name         string // serverInfo.name
	Instructions string
	Tools        [][]byte
}

// Server is what the tools of one server share.
type Server struct {
	Name    string
	Profile string // the one that matched, if any
	Pack    *pack.Pack
	Mounts  []pack.Rule // those that map this machine's folders to the server's
	Mounted bool        // a rule maps the folders of some server

	rules        []citedRule // the strongest last
	instructions *pack.Text
	unitSetter   string // a tool that sets the units of the others
	undeclared   *lru.Cache[readingKey, *Reading]
}

// Tool is one tool. Only its definition is kept until a call to it needs the rest. It is safe for concurrent use.
type Tool struct {
	Server     *Server
	Name       string
	Definition string // JSON
	ReadOnly   bool   // it says that it changes nothing

	reader   func() *reader
	learning func() Learning
}

// Field is a place that one of a tool's schemas declares.
type Field struct {
	Path   string
	Result bool
	Types  schema.Types
	*Reading
}

// Survey reads a server, and shows each tool with its fields to visit, in order of name.
// A definition with no name is left out, and of two with one name the first stands.
func Survey(p *pack.Pack, l Listing, rules []pack.Rule, visit func(*Tool, []Field)) *Server {
	definitions := map[string]jsontree.Node{}
	for _, raw := range l.Tools {
		definition, _ := new(jsontree.Tree).Parse(raw) // which has no name if it is not JSON
		if name := definition.String("name"); name != "" && !definitions[name].Valid() {
			definitions[name] = definition
		}
	}
	names := slices.Sorted(maps.Keys(definitions))
	profile := p.Profile(l.Name, func(tool string) bool { return definitions[tool].Valid() })
	s := &Server{
		Name: l.Server, Profile: profile.Name, Pack: p, instructions: p.Prose(l.Instructions), unitSetter: unitSetter(p, names),
		rules:  slices.Concat(cite(profile.Rules, "profile", "the "+profile.Name+" server"), cite(rules, "rule", "a rule")),
		Mounts: slices.DeleteFunc(slices.Clone(rules), func(r pack.Rule) bool { return r.HostFolder == "" || !r.Covers(l.Server) }),
	}
	s.Mounted = slices.ContainsFunc(rules, func(r pack.Rule) bool { return r.HostFolder != "" })
	s.undeclared, _ = lru.New[readingKey, *Reading](cachedReadings) // fails only for a size below 1
	shared := texts{}
	for _, name := range names {
		t := s.newTool(name, definitions[name])
		_, fields := t.read(definitions[name], shared)
		visit(t, fields)
	}
	return s
}

func (s *Server) newTool(name string, definition jsontree.Node) *Tool {
	readOnly := definition.Get("annotations").Get("readOnlyHint")
	t := &Tool{Server: s, Name: name, Definition: definition.Raw(), ReadOnly: readOnly.Valid() && readOnly.Raw() == "true"}
	t.reader = sync.OnceValue(func() *reader {
		again, _ := new(jsontree.Tree).Parse([]byte(t.Definition)) // it has been parsed before
		r, _ := t.read(again, texts{})
		return r
	})
	t.learning = sync.OnceValue(t.findLearning)
	return t
}

// unitSetter finds a tool such as set_units.
func unitSetter(p *pack.Pack, tools []string) string {
	for _, tool := range tools {
		if p.Name(tool).Has(pack.Setter) {
			return tool
		}
	}
	return ""
}

// Input returns the shape of the tool's arguments.
func (t *Tool) Input() *schema.Shape { return t.reader().input }

// Output returns the shape of its structured results.
func (t *Tool) Output() *schema.Shape { return t.reader().output }

// Validator returns one for the whole of the tool's input schema, or nil if that is not valid itself.
func (t *Tool) Validator() *schema.Validator { return t.reader().validator() }

func (t *Tool) newValidator() *schema.Validator {
	definition, _ := new(jsontree.Tree).Parse([]byte(t.Definition)) // it has been parsed before
	return schema.NewValidator(definition.Get("inputSchema"), t.Input())
}

// reader has read the declared fields of one tool.
type reader struct {
	*Tool
	pack          *pack.Pack
	rules         []citedRule
	input, output *schema.Shape
	docs          docstring
	context       []context
	declared      map[*schema.Shape]*Reading
	validator     func() *schema.Validator
	bystanders    []string // the arguments that say nothing of any other
}

func (t *Tool) read(definition jsontree.Node, seen texts) (*reader, []Field) {
	s := t.Server
	r := &reader{
		Tool: t, pack: s.Pack, declared: map[*schema.Shape]*Reading{},
		rules:  slices.DeleteFunc(slices.Clone(s.rules), func(r citedRule) bool { return !pack.CoversTool(r.Rule, s.Name, t.Name) }),
		input:  schema.Read(definition.Get("inputSchema")),
		output: schema.Read(definition.Get("outputSchema")),
	}
	r.bystanders = bystanders(s.Pack, r.input)
	r.validator = sync.OnceValue(t.newValidator)
	r.docs = splitDocstring(definition.String("description"), func(name string) bool { return unwrapped(r.input).Properties[name] != nil })
	r.context = []context{{seen.read(s.Pack, r.docs.rest), "tool"}, {s.instructions, "server"}}
	w := walk{reader: r, texts: seen}
	w.visit([]step{{shape: r.input}}, "")
	if w.result = true; !s.Pack.SkipResults {
		w.visit([]step{{shape: r.output}}, "")
	}
	return r, slices.DeleteFunc(w.fields, func(f Field) bool { return strings.HasSuffix(f.Path, "[]") })
}

// unwrapped returns the object that holds a tool's real arguments, which some servers put under one key.
func unwrapped(input *schema.Shape) *schema.Shape {
	for _, only := range input.Properties {
		if len(input.Properties) == 1 && only.Properties != nil {
			return only
		}
	}
	return input
}

// texts are the descriptions that have been read, as many fields share theirs.
type texts map[string]*pack.Text

func (seen texts) read(p *pack.Pack, text string) *pack.Text {
	if seen[text] == nil {
		seen[text] = p.Prose(text)
	}
	return seen[text]
}
