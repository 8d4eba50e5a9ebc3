package diagnose

import (
	"cmp"
	"maps"
	"slices"

	"bulla/manifests"
	"bulla/rank"
)

// Diagnosis is the report on a composition, in the shape of its JSON.
type Diagnosis struct {
	Name          string      `json:"name"`
	Fee           int         `json:"fee"`
	RankFull      int         `json:"rank_full"`
	RankObs       int         `json:"rank_obs"`
	NBlindSpots   int         `json:"n_blind_spots"`
	BlindSpots    []BlindSpot `json:"blind_spots"`
	DisclosureSet []Field     `json:"disclosure_set"`
	Leverage      []Leverage  `json:"leverage"`
	*Flow                     // nil if no map is known and there is no budget

	composition *Composition
	hidden      map[Field]bool
}

// Field is a field of a tool.
type Field struct {
	Tool  string `json:"tool"`
	Field string `json:"field"`
}

// Leverage is the share of the fee that a field carries, as an exact fraction.
type Leverage struct {
	Field
	Score string `json:"score"`
}

// Seam is one dimension of one edge.
type Seam struct {
	Dimension string `json:"dimension"`
	FromTool  string `json:"from_tool"`
	ToTool    string `json:"to_tool"`
	FromField string `json:"from_field,omitempty"`
	ToField   string `json:"to_field,omitempty"`
}

// BlindSpot is a seam with two named ends, of which at least one is hidden.
type BlindSpot struct {
	Seam
	FromHidden bool `json:"from_hidden"`
	ToHidden   bool `json:"to_hidden"`
}

func (r row) seam() Seam { return Seam{r.Name.text, r.from, r.to, r.FromField.text, r.ToField.text} }

func (r row) ends() (from, to Field) {
	return Field{r.from, r.FromField.text}, Field{r.to, r.ToField.text}
}

// Diagnose plans at most budget repairs. An error is a convention or a map that makes no sense.
func (c *Composition) Diagnose(pack *manifests.Pack, budget int) (*Diagnosis, error) {
	d := &Diagnosis{Name: c.name, composition: c, hidden: c.hiddenness()}
	d.analyze()
	for _, r := range c.rows {
		if d.blind(r) {
			from, to := r.ends()
			d.BlindSpots = append(d.BlindSpots, BlindSpot{r.seam(), d.hidden[from], d.hidden[to]})
		}
	}
	d.NBlindSpots = len(d.BlindSpots)
	var err error
	d.Flow, err = c.flow(pack, budget)
	return d, err
}

func (d *Diagnosis) blind(r row) bool {
	from, to := r.ends()
	return from.Field != "" && to.Field != "" && (d.hidden[from] || d.hidden[to])
}

// hiddenness has an entry for each field.
func (c *Composition) hiddenness() map[Field]bool {
	hidden := map[Field]bool{}
	for name, t := range c.tools {
		for _, f := range t.Internal {
			hidden[Field{name, f.text}] = true
		}
		for _, f := range t.Observable {
			hidden[Field{name, f.text}] = false
		}
	}
	return hidden
}

// analyze fills in what the coboundary says.
func (d *Diagnosis) analyze() {
	order := func(a, b Field) int { return cmp.Or(cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.Field, b.Field)) }
	fields := slices.SortedFunc(maps.Keys(d.hidden), order)
	hidden := make([]bool, len(fields))
	for i, f := range fields {
		hidden[i] = d.hidden[f]
	}
	column := func(f Field) int {
		if f.Field == "" {
			return rank.None
		}
		i, _ := slices.BinarySearchFunc(fields, f, order)
		return i
	}
	var rows []rank.Row
	for _, r := range d.composition.rows {
		from, to := r.ends()
		rows = append(rows, rank.Row{From: column(from), To: column(to)})
	}

	a := rank.Analyze(hidden, rows)
	d.Fee, d.RankFull, d.RankObs = a.Fee(), a.Full, a.Observable
	for _, i := range a.Disclose {
		d.DisclosureSet = append(d.DisclosureSet, fields[i])
	}
	for i, score := range a.Leverage {
		if score.Sign() > 0 {
			d.Leverage = append(d.Leverage, Leverage{fields[i], score.RatString()})
		}
	}
}
