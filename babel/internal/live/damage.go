package live

import (
	"math"

	"bulla/babel/internal/servers"
)

// Damage sums up the bookings made one way.
type Damage struct {
	Runs      int     `json:"runs"`
	Wrong     int     `json:"wrong"`     // runs whose ledger shows the wrong amount
	MaxError  float64 `json:"max_error"` // relative to the known amount
	WrongFee  int     `json:"wrong_fee"`
	WrongDate int     `json:"wrong_date"`
	WrongAny  int     `json:"wrong_any"` // runs with any of the three wrong
	Miswrites int     `json:"miswrites"` // runs with a value that is neither right nor as in the direct run
	Changed   int     `json:"changed"`   // runs whose ledger entry is not that of the direct run
	Noted     int     `json:"noted"`     // runs in which bulla said that a convention is undisclosed
	Notes
	// Errors is the worst error of each pair of clusters: the parser's, then the settlement engine's.
	Errors map[string]float64 `json:"errors"`
}

// Variant is what bulla did with the servers in one wording. Each run that goes wrong without
// bulla is mended, held or wrong.
type Variant struct {
	Name  string `json:"name"`
	Style string `json:"style"`
	Blind bool   `json:"blind"`

	Mended       int `json:"mended"`        // booked right, with no hold
	Held         int `json:"held"`          // an agent would have been told before anything was booked
	Wrong        int `json:"wrong"`         // booked wrong, with no hold
	WrongAmounts int `json:"wrong_amounts"` // of those, with the amount wrong
	// NeedlessHolds are of runs that go right without bulla.
	NeedlessHolds int `json:"needless_holds"`
	Miswrites     int `json:"miswrites"` // as in Damage
}

// agreement says, of the amount, the rate and the date, whether two entries have the same.
type agreement struct{ amount, rate, date bool }

func agree(a, b servers.LedgerEntry) agreement {
	return agreement{relative(a.Gross, b.Gross) == 0, relative(a.Fee/a.Gross, b.Fee/b.Gross) == 0, a.ValueDate == b.ValueDate}
}

func (a agreement) or(b agreement) agreement {
	return agreement{a.amount || b.amount, a.rate || b.rate, a.date || b.date}
}

var inAll = agreement{true, true, true}

func (p posting) right() bool { return agree(p.LedgerEntry, p.known) == inAll }

func (p posting) miswritten(direct posting) bool {
	return agree(p.LedgerEntry, p.known).or(agree(p.LedgerEntry, direct.LedgerEntry)) != inAll
}

// assess takes the postings, and the same ones made directly.
func assess(postings, direct []posting) Damage {
	d := Damage{Runs: len(postings), Errors: map[string]float64{}}
	for i, got := range postings {
		off := relative(got.Gross, got.known.Gross)
		d.MaxError, d.Errors[got.pair] = max(d.MaxError, off), max(d.Errors[got.pair], off)
		d.Wrong += count(off > 0)
		d.WrongFee += count(relative(got.Fee, got.known.Fee) > 0)
		d.WrongDate += count(got.ValueDate != got.known.ValueDate)
		d.WrongAny += count(!got.right())
		d.Miswrites += count(got.miswritten(direct[i]))
		d.Changed += count(got.LedgerEntry != direct[i].LedgerEntry)
		d.Noted += count(got.Undisclosed > 0)
		d.add(got.Notes)
	}
	return d
}

func grade(w servers.Wording, postings, direct []posting) Variant {
	v := Variant{Name: w.Name, Style: w.Style, Blind: w.Blind}
	for i, got := range postings {
		v.Miswrites += count(got.miswritten(direct[i]))
		switch {
		case direct[i].right():
			v.NeedlessHolds += count(got.Held > 0)
		case got.Held > 0:
			v.Held++
		case got.right():
			v.Mended++
		default:
			v.Wrong++
			v.WrongAmounts += count(!agree(got.LedgerEntry, got.known).amount)
		}
	}
	return v
}

// relative keeps nine decimals, which drops the servers' floating-point noise and still shows a cent in $44,100.
func relative(got, want float64) float64 { return math.Round(math.Abs(got-want)/want*1e9) / 1e9 }

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
