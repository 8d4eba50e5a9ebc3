package sheet

import (
	"cmp"
	"slices"
)

// Picture has a column for each server or tool, and a band for each dimension that they share.
// Unlike a line for each pair of servers, it stays readable as they grow in number.
type Picture struct {
	Columns []string
	Bands   []*Band
}

// Band is a dimension, with a lane for each of its conventions in the order that they are added.
type Band struct {
	Name string
	Kind Kind // that of its worst tie

	lanes  []string
	dots   []Dot
	fields map[Dot]map[string]bool
	ties   []tie
}

// Dot stands for the fields of one column in one lane.
type Dot struct{ column, lane int }

type tie struct {
	from, to Dot
	kind     Kind
}

// NotStated stands where a convention is not known.
const NotStated = "not stated"

// Add counts a field, once, in the dot of a column and a convention, which is empty if unknown.
func (b *Band) Add(column int, convention, field string) Dot {
	lane := cmp.Or(convention, NotStated)
	if !slices.Contains(b.lanes, lane) {
		b.lanes = append(b.lanes, lane)
	}
	dot := Dot{column, slices.Index(b.lanes, lane)}
	if b.fields == nil {
		b.fields = map[Dot]map[string]bool{}
	}
	if b.fields[dot] == nil {
		b.dots, b.fields[dot] = append(b.dots, dot), map[string]bool{}
	}
	b.fields[dot][field] = true
	return dot
}

// Tie draws a line between two dots.
func (b *Band) Tie(from, to Dot, kind Kind) {
	b.ties = append(b.ties, tie{from, to, kind})
	if kind.Gravity() > b.Kind.Gravity() {
		b.Kind = kind
	}
}

// Gravity orders the kinds that a tie can have, the worst highest.
func (k Kind) Gravity() int { return slices.Index([]Kind{Agreement, Undisclosed, Disagreement}, k) }
