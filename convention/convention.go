// Package convention holds the ways in which a value can be written, and converts between them exactly.
// A conversion that would round, drop or guess anything is an error. The package does no I/O.
package convention

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"
)

// ErrUndecided marks a conversion that depends on something that neither end states.
var ErrUndecided = errors.New("the conversion depends on what is not stated")

// Spec describes a convention. Packs hold these as data.
type Spec struct {
	Name string `yaml:"name"`
	// Form is how values are spelled: a plain number unless it names a built-in form.
	Form string `yaml:"form"`

	// A number n stands for Scale*n + Offset of the dimension's base unit.
	Scale  string `yaml:"scale"`
	Offset string `yaml:"offset"`
	// Measure keeps apart what shares a dimension and cannot be converted, such as mass and length.
	Measure string `yaml:"measure"`
	Whole   bool   `yaml:"whole"`  // it has no fractions
	Places  int    `yaml:"places"` // the fewest decimal places that are written
	Least   string `yaml:"least"`  // the smallest number that means what Scale and Offset say
	// Window is the range in which a number's size alone shows this convention.
	Window []string `yaml:"window"`
	// Minor makes Scale that of the currency's minor unit; Scale itself then serves when no
	// currency is known. Digits lists the currencies for which the server departs from ISO 4217.
	Minor  bool           `yaml:"minor"`
	Digits map[string]int `yaml:"digits"`
	// Symbols may follow a number, as in 90s. For the form "suffixed" they are the ones written.
	Symbols []string `yaml:"symbols"`

	// Table makes a convention of codes. It maps each to the spelling that the dimension's other conventions share.
	Table map[string]string `yaml:"table"`

	// Layouts are Go time layouts. All are read, and the first that loses nothing is written.
	Layouts []string `yaml:"layouts"`
	Exact   bool     `yaml:"exact"` // a fraction of a second fits only a layout that has one, and a suffix only if it is among Symbols
	Days    bool     `yaml:"days"`  // the number counts calendar days, in no zone
}

// Dimension is a set of conventions for one kind of value.
type Dimension struct {
	name        string
	conventions []*Convention
	coin        func(name string) (Spec, bool) // makes the conventions that are named by a formula
}

// Convention is one way to write the values of a dimension.
type Convention struct {
	spec          Spec
	dimension     *Dimension
	form          form
	scale, offset *big.Rat
	least         *big.Rat
	window        []*big.Rat
}

// End is one side of a conversion: a convention, and the facts that it may depend on.
type End struct {
	Convention *Convention
	Currency   string         // ISO 4217
	Zone       *time.Location // of times that carry no offset
	Midnight   bool           // a date stands for the start of that day
	Folder     string         // what a relative path is relative to
}

// quantity is a value apart from its spelling.
type quantity struct {
	number  *big.Rat
	measure string
	text    string
	moment
}

// form reads and writes one kind of spelling.
type form struct {
	holds string                                // which part of a quantity it uses
	fits  func(c *Convention, text string) bool // nil if reading tells
	read  func(text string, from End) (quantity, error)
	write func(q quantity, to End) (string, error)
}

// NewDimension makes a dimension. Coins names the conventions that it has beyond specs:
// "ranges" (1..5), "layouts" (DD/MM/YYYY), "zones" (Europe/Paris), "places" (2dp) or nothing.
func NewDimension(name, coins string, specs []Spec) (*Dimension, error) {
	coin, ok := coiners[coins]
	if !ok {
		return nil, fmt.Errorf("%s: unknown kind of convention %q", name, coins)
	}
	d := &Dimension{name: name, coin: coin}
	for _, spec := range specs {
		if spec.Name == "" || slices.Contains(d.Conventions(), spec.Name) {
			return nil, fmt.Errorf("%s: each convention needs a name of its own, and %q is not one", name, spec.Name)
		}
		c, err := d.build(spec)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", name, spec.Name, err)
		}
		d.conventions = append(d.conventions, c)
	}
	return d, nil
}

var coiners = map[string]func(string) (Spec, bool){
	"": func(string) (Spec, bool) { return Spec{}, false }, "ranges": coinRange, "layouts": coinLayout, "zones": coinZone, "places": coinPlaces,
}

func (d *Dimension) build(spec Spec) (*Convention, error) {
	if coined, ok := d.coin(spec.Name); ok && spec.Form == "" && spec.Scale == "" && spec.Layouts == nil {
		coined.Symbols = spec.Symbols
		spec = coined
	}
	if spec.Form == "" && spec.Layouts != nil {
		spec.Form = "layout"
	}
	if spec.Form == "" && spec.Table != nil {
		spec.Form = "table"
	}
	c := &Convention{spec: spec, dimension: d}
	var ok bool
	if c.form, ok = formNamed(spec.Form); !ok {
		return nil, fmt.Errorf("unknown form %q", spec.Form)
	}
	return c, c.readNumbers()
}

// Name returns the dimension's name.
func (d *Dimension) Name() string { return d.name }

// Conventions lists the names of the conventions that the dimension was made with.
func (d *Dimension) Conventions() []string {
	names := make([]string, len(d.conventions))
	for i, c := range d.conventions {
		names[i] = c.Name()
	}
	return names
}

// Convention returns the convention with this name, or with this symbol alone.
func (d *Dimension) Convention(name string) (*Convention, error) {
	for _, c := range d.conventions {
		if c.Name() == name {
			return c, nil
		}
	}
	if spec, ok := d.coin(name); ok {
		return d.build(spec)
	}
	if c, err := d.unit(name); err == nil {
		return c, nil
	}
	return nil, fmt.Errorf("%s has no convention %q; it has %s", d.name, name, cmp.Or(strings.Join(d.Conventions(), ", "), "none"))
}

// Recognise returns the conventions that text may be in, going by its form alone.
// A bare number shows none, unless its size lies in a convention's window.
func (d *Dimension) Recognise(text string) []*Convention {
	var found []*Convention
	for _, c := range d.conventions {
		if c.Numeric() && c.inWindow(text) || !c.Numeric() && c.Fits(text) {
			found = append(found, c)
		}
	}
	return found
}

// RecogniseSize is Recognise for a number that is surely meant as one.
func (d *Dimension) RecogniseSize(number string) []*Convention {
	var found []*Convention
	for _, c := range d.conventions {
		if c.inWindow(number) {
			found = append(found, c)
		}
	}
	return found
}

// Name returns the convention's name.
func (c *Convention) Name() string { return c.spec.Name }

// Measure returns what the convention measures, where its dimension has several such things.
func (c *Convention) Measure() string { return c.spec.Measure }

// Numeric reports whether values are bare numbers.
func (c *Convention) Numeric() bool {
	return c.spec.Form == "" || c.spec.Form == "epoch" || c.spec.Form == "unscaled"
}

// Fits reports whether text is well formed in this convention.
func (c *Convention) Fits(text string) bool {
	if c.form.fits != nil {
		return c.form.fits(c, text)
	}
	return c.Reads(text)
}

// Reads reports whether text is a real value of this convention, and not merely shaped like one.
func (c *Convention) Reads(text string) bool {
	_, err := c.form.read(text, End{Convention: c})
	return err == nil || errors.Is(err, ErrUndecided)
}

// Convert rewrites text from one end's convention in the other's. The two share a dimension.
func Convert(text string, from, to End) (string, error) {
	if from.Convention.spec.Form == "unscaled" || to.Convention.spec.Form == "unscaled" {
		return convertUnscaled(text, from.Convention, to.Convention)
	}
	if from.Convention.Numeric() && to.Convention.Numeric() {
		return convertNumber(text, from, to)
	}
	shareCurrency(&from, &to)
	q, err := from.Convention.form.read(text, from)
	if err != nil {
		return "", err
	}
	if from.Convention.form.holds != to.Convention.form.holds {
		return "", fmt.Errorf("%s and %s do not write the same kind of thing", from.Convention.Name(), to.Convention.Name())
	}
	if from.Convention != to.Convention {
		q.layout = ""
	}
	return to.Convention.form.write(q, to)
}

func notIn(text string, c *Convention) error {
	return misfit{text, c}
}

// misfit puts off its message, which is seldom read: most come from trying each convention in turn.
type misfit struct {
	text       string
	convention *Convention
}

func (m misfit) Error() string {
	return fmt.Sprintf("%.60q is not a valid %s value", m.text, m.convention.Name())
}

func formNamed(name string) (form, bool) {
	for holds, families := range map[string][]map[string]form{
		"number": {numberForms, unitForms}, "moment": {timeForms}, "text": {codeForms, textForms, spellingForms, pathForms},
	} {
		for _, forms := range families {
			if f, ok := forms[name]; ok {
				f.holds = holds
				return f, true
			}
		}
	}
	return form{}, false
}
