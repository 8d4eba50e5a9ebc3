package servers

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
)

// The two wordings that the main table is made with.
const (
	Original = "original"
	Silent   = "silent"
)

//go:embed wordings.yaml
var wordingsFile []byte

// Wording is one way for the two invoice servers to describe themselves.
type Wording struct {
	Name, Style        string
	Blind              bool // written without sight of bulla's vocabulary
	Parser, Settlement Voice
}

// Voice is one server's part of a wording.
type Voice struct {
	Tool, Description  string
	ID, Currency       label
	Amount, Rate, Date map[string]label // by unit, or "any"
}

// label is what a server says of one field.
type label struct {
	Name, Description string
	Aside             string // goes in the tool's description
}

// Wordings returns them all, in the order of their file.
var Wordings = sync.OnceValue(func() []Wording {
	var file struct {
		Version  int
		Wordings []Wording
	}
	if err := yaml.Load(wordingsFile, &file, yaml.WithKnownFields()); err != nil {
		panic(err) // it is embedded, and tested
	}
	return file.Wordings
})

// WordingNamed finds a wording.
func WordingNamed(name string) (Wording, error) {
	var names []string
	for _, w := range Wordings() {
		if w.Name == name {
			return w, nil
		}
		names = append(names, w.Name)
	}
	return Wording{}, fmt.Errorf("no wording %q: they are %s", name, strings.Join(names, ", "))
}

// Names are those of an invoice's fields: its id, currency, amount, rate and date.
type Names [5]string

// plainNames are those of the type invoice.
var plainNames = Names{"id", "currency", "amount", "rate", "date"}

// Record is a JSON object whose values stay as they were written.
type Record map[string]json.RawMessage

// Rename returns the five fields of an invoice under other names.
func (r Record) Rename(from, to Names) Record {
	renamed := Record{}
	for i, name := range from {
		renamed[to[i]] = r[name]
	}
	return renamed
}

// labels are in the order of Names.
func (v Voice) labels(b Books) []label {
	in := func(labels map[string]label, u Unit) label { return cmp.Or(labels[u.Name], labels["any"]) }
	return []label{v.ID, v.Currency, in(v.Amount, b.Amount), in(v.Rate, b.Rate), in(v.Date, b.Date)}
}

// Names returns what a server with these books calls the fields.
func (v Voice) Names(b Books) (names Names) {
	for i, l := range v.labels(b) {
		names[i] = l.Name
	}
	return names
}

// describe returns the description of the tool, and the schemas of the five fields.
func (v Voice) describe(b Books) (string, properties) {
	sentences, fields := []string{v.Description}, properties{}
	types := [...]func(string) schema{text, text, number, number, number}
	for i, l := range v.labels(b) {
		sentences, fields[l.Name] = append(sentences, l.Aside), types[i](l.Description)
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " "), fields
}

// recast turns one form of a JSON object into another.
func recast[To any](from any) (to To, err error) {
	data, err := json.Marshal(from)
	if err != nil {
		return to, err
	}
	err = json.Unmarshal(data, &to)
	return to, err
}
