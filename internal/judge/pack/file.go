package pack

import "bulla/convention"

// file is a pack as it is written. Phrases follow the syntax of phrase.Book, and terms and
// patterns that of phrase.Grammar.
type file struct {
	Version int `yaml:"version"`
	// Alone makes the pack stand in place of those before it, instead of adding to them. One that has cues
	// but no patterns still adds to their cues, and keeps their terms and patterns.
	Alone bool `yaml:"alone"`
	// Skip lists what is not searched for fields: "arrays" (their items), "results".
	Skip       []string            `yaml:"skip"`
	Cues       map[Cue][]string    `yaml:"cues"`
	Terms      map[string][]string `yaml:"terms"` // the parts that patterns are made of
	Patterns   []*Pattern          `yaml:"patterns"`
	Currencies map[string][]string `yaml:"currencies"`
	Synonyms   [][]string          `yaml:"synonyms"` // enum members that mean the same
	Dimensions []DimensionSpec     `yaml:"dimensions"`
	Profiles   []Profile           `yaml:"profiles"`
}

// DimensionSpec is the vocabulary of a dimension.
type DimensionSpec struct {
	Name  string   `yaml:"name"`
	Coins string   `yaml:"coins"`
	Types []string `yaml:"types"` // the JSON types that its fields may have; any if empty
	// Facet marks a dimension that also qualifies fields on others, as a zone does a time.
	Facet bool `yaml:"facet"`
	// Labelled marks a dimension of strings whose convention a sibling may name, as "encoding" does.
	Labelled bool `yaml:"labelled"`
	// Unsigned marks a dimension on which a negative number is a signal, such as "never", and no quantity.
	Unsigned bool `yaml:"unsigned"`
	// Kin are the dimensions whose values can be copied to this one.
	Kin []string `yaml:"kin"`

	Names      []string            `yaml:"names"`      // how such fields' names end; each phrase is one family
	Measures   map[string][]string `yaml:"measures"`   // more names, of things that are never copies of each other
	WeakNames  []string            `yaml:"weak_names"` // names that need a second signal
	Keywords   []string            `yaml:"keywords"`   // in a description, enough alone
	Words      []string            `yaml:"words"`      // in a description, a weak signal; names are too
	General    []string            `yaml:"general"`    // names that speak of any such field
	Lookalikes []string            `yaml:"lookalikes"` // signs that the field is something else
	Formats    map[string]string   `yaml:"formats"`    // JSON Schema formats, and the conventions that they state
	Members    []string            `yaml:"members"`    // an enum with two of these is a signal
	Signals    []string            `yaml:"signals"`    // values that are never converted, such as -1 for "no limit"
	Customary  []string            `yaml:"customary"`  // numbers that people often choose

	Conventions []ConventionSpec `yaml:"conventions"`
}

// ConventionSpec is the vocabulary of a convention.
type ConventionSpec struct {
	convention.Spec `yaml:",inline"`

	Says    []string `yaml:"says"`    // states the convention, and so the dimension
	Implies []string `yaml:"implies"` // the same, unless something else is stated
	Units   []string `yaml:"units"`   // states it once the dimension is known
	Hints   []string `yaml:"hints"`   // picks it from among several that are stated
	Refines []string `yaml:"refines"` // wider conventions that give way to it
	Yields  bool     `yaml:"yields"`  // where it is only implied, any other that is stated refines it
	Range   []string `yaml:"range"`   // bounds that show it
	Sample  string   `yaml:"sample"`  // a value to try against a field's pattern
	// Apart marks a convention that, stated alone, takes a field off the dimension, as "URL" does a path.
	Apart bool `yaml:"apart"`
	// Unsure marks one whose words may mean another, and so only hint at it.
	Unsure bool `yaml:"unsure"`
	// Usual marks the convention that a field which says nothing can be expected to take.
	Usual bool `yaml:"usual"`
	// Spoken marks the one in which a worked example gives its meaning, as 12.50 in "1250 for 12.50".
	Spoken bool `yaml:"spoken"`
}
