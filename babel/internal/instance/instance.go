// Package instance defines all that a method may see of a composition, which is conventions and
// topology, and the form of its answer.
package instance

import (
	"cmp"
	"slices"
)

// Field is a kind of value that tools hand to each other.
type Field string

// The fields.
const (
	Amount Field = "amount"
	Date   Field = "date"
	Rate   Field = "rate"
	Score  Field = "score"
	ID     Field = "id"
)

// Fields lists every field. Its order is that of the rows of a restriction matrix.
var Fields = [...]Field{Amount, Date, Rate, Score, ID}

// Index returns the place of f in Fields, or -1.
func (f Field) Index() int { return slices.Index(Fields[:], f) }

// Dimension names the dimension that decides how f is written.
func (f Field) Dimension() string {
	return [...]string{"amount_unit", "date_format", "rate_scale", "score_range", "id_offset"}[f.Index()]
}

// Choices is the table of the paper's section 2.2, in the order of Bundle.Choices.
var Choices = [6][]string{
	{"dollars", "cents", "basis_points", "millis"},
	{"epoch_seconds", "epoch_days", "excel_serial", "julian_day"},
	{"decimal", "percent", "basis_points", "permille"},
	{"0..1", "0..100", "-1..1", "1..5"},
	{"zero_based", "one_based", "thousand_based", "million_based"},
	{"full", "2dp", "4dp", "integer"},
}

// Bundle is a tool's choice on each of the paper's six dimensions.
type Bundle struct {
	Amount    string `json:"amount_unit"`
	Date      string `json:"date_format"`
	Rate      string `json:"rate_scale"`
	Score     string `json:"score_range"`
	ID        string `json:"id_offset"`
	Precision string `json:"precision"`
}

// Choices returns the six choices: those of Fields, in order, then the precision.
func (b Bundle) Choices() [6]string {
	return [...]string{b.Amount, b.Date, b.Rate, b.Score, b.ID, b.Precision}
}

// Usual returns the first choice on each dimension.
func Usual() (b Bundle) {
	for dimension, choices := range Choices {
		b.Set(dimension, choices[0])
	}
	return b
}

// Set makes a choice on the dimension that has that index in Choices.
func (b *Bundle) Set(dimension int, choice string) {
	*[...]*string{&b.Amount, &b.Date, &b.Rate, &b.Score, &b.ID, &b.Precision}[dimension] = choice
}

// Of returns the convention in which f is written.
func (b Bundle) Of(f Field) string { return b.Choices()[f.Index()] }

// Tool is a vertex of the composition graph.
type Tool struct {
	Name        string  `json:"name"`
	Conventions Bundle  `json:"conventions"`
	Fields      []Field `json:"fields"` // the observable ones
	// Reads is set for a tool that reads other conventions than those that it writes.
	Reads *Bundle `json:"reads,omitzero"`
}

// Reading returns the conventions in which the tool reads.
func (t Tool) Reading() Bundle { return *cmp.Or(t.Reads, &t.Conventions) }

// Edge says that two tools exchange some fields, in both directions.
type Edge struct {
	From   int     `json:"from"`
	To     int     `json:"to"`
	Fields []Field `json:"fields"`
	// Bridged are those of the fields that are converted on the way already.
	Bridged []Field `json:"bridged,omitzero"`
}

// Cycle is a closed walk: Edges[i] joins Tools[i] to the next tool, and the last to the first.
type Cycle struct {
	Tools []int `json:"tools"`
	Edges []int `json:"edges"`
}

// Instance is one connected composition. Tools and edges are referred to by index.
type Instance struct {
	ID     string `json:"id"`
	Family string `json:"family"`
	Tier   int    `json:"tier"`
	Split  string `json:"split"`
	Tools  []Tool `json:"tools"`
	// Each edge whose ends the earlier edges connect closes one of Cycles, in order.
	Edges  []Edge  `json:"edges"`
	Cycles []Cycle `json:"cycles"`
	// Sigma is the perturbation of the paper's maps for each unit of distance, if it is not the usual one.
	Sigma float64 `json:"sigma,omitzero"`
}

// differs reports whether a value that crosses an edge, either way, is read in another convention
// than it was written in. The dimension is an index into Choices.
func (in *Instance) differs(edge, dimension int) bool {
	e := in.Edges[edge]
	if dimension < len(Fields) && slices.Contains(e.Bridged, Fields[dimension]) {
		return false
	}
	misread := func(writer, reader Tool) bool {
		return writer.Conventions.Choices()[dimension] != reader.Reading().Choices()[dimension]
	}
	return misread(in.Tools[e.From], in.Tools[e.To]) || misread(in.Tools[e.To], in.Tools[e.From])
}

// Distance counts the dimensions on which the ends of an edge differ, with no bridge between them.
func (in *Instance) Distance(edge int) int {
	n := 0
	for dimension := range Choices {
		if in.differs(edge, dimension) {
			n++
		}
	}
	return n
}

// Mismatched returns the fields that are misread on an edge.
func (in *Instance) Mismatched(edge int) []Field {
	return slices.DeleteFunc(slices.Clone(in.Edges[edge].Fields), func(f Field) bool { return !in.differs(edge, f.Index()) })
}

// Cancels reports whether every convention belongs to a tool, so that mismatches must cancel round each cycle.
func (in *Instance) Cancels() bool {
	return !slices.ContainsFunc(in.Tools, func(t Tool) bool { return t.Reads != nil }) &&
		!slices.ContainsFunc(in.Edges, func(e Edge) bool { return len(e.Bridged) > 0 })
}

// Shared returns the fields that two tools both have.
func Shared(a, b Tool) []Field {
	return slices.DeleteFunc(slices.Clone(a.Fields), func(f Field) bool { return !slices.Contains(b.Fields, f) })
}

// Carries reports whether a field can go all the way round a cycle.
func (in *Instance) Carries(c Cycle, f Field) bool {
	return !slices.ContainsFunc(c.Edges, func(e int) bool { return !slices.Contains(in.Edges[e].Fields, f) })
}

// Through returns, for each edge, the cycles that use it.
func (in *Instance) Through() [][]int {
	through := make([][]int, len(in.Edges))
	for i, c := range in.Cycles {
		for _, e := range c.Edges {
			through[e] = append(through[e], i)
		}
	}
	return through
}
