package readback

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/bojanz/currency"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
	"bulla/rank"
)

// evidence is what one read-back says of a field.
type evidence struct {
	on      *pack.Dimension // nil if it says nothing
	fits    []string        // the conventions that explain it; if there is none, it can only contradict
	sole    string          // the one among them, if they all come to the same
	shown   string
	shownBy string
}

// weigh joins what several values of one record say. Those that can be explained must agree.
func weigh(v *value, found []shown) evidence {
	var explained, unexplained []evidence
	for _, s := range found {
		switch e := explain(v, s); {
		case e.fits != nil:
			explained = append(explained, e)
		case e.on != nil && s.likeness == namesake && !s.listed:
			unexplained = append(unexplained, e)
		}
	}
	if explained == nil {
		return append(unexplained, evidence{})[0]
	}
	e := explained[0]
	for _, next := range explained[1:] {
		if next.on != e.on || !slices.ContainsFunc(next.fits, func(name string) bool { return slices.Contains(e.fits, name) }) {
			return evidence{}
		}
		if e.sole == "" {
			e = next
		}
	}
	return e
}

func explain(v *value, s shown) (e evidence) {
	own := v.reading.Assuming(s.on, v.node)
	switch {
	case !own.Teachable(v.node), v.reading.On != s.on && v.reading.Grade >= claim.Declared:
	case s.number == nil:
		e = explainText(v, s)
	case decimal.Is(v.text):
		e = explainNumber(v, own, s)
	case s.on.Is(pack.Dates):
		e = explainZone(v, s)
	}
	e.shown = s.text
	return e
}

// cycle is the trip of a value that is written in one convention, and shown in another.
type cycle struct {
	written *convention.Convention
	rank.Map
}

func (c cycle) apply(n *big.Rat) *big.Rat {
	image := c.Scale()
	return image.Add(image.Mul(image, n), c.Offset())
}

func explainNumber(v *value, own *extract.Reading, s shown) evidence {
	written, err := decimal.Parse(v.text)
	if err != nil || s.number.Sign() == 0 && !s.on.Is(pack.Offsets) && own.Measure() != "temperature" || exchanged(v, own, s) {
		return evidence{}
	}
	all := cycles(own, s)
	leadingTo := func(near func(image *big.Rat) bool) []cycle {
		return slices.DeleteFunc(slices.Clone(all), func(c cycle) bool { return !near(c.apply(written)) })
	}
	exactly := func(n *big.Rat) []cycle { return leadingTo(func(image *big.Rat) bool { return image.Cmp(n) == 0 }) }
	// A quantity or a rate that would explain it too leaves the unit unknown.
	for _, f := range factors(v, s) {
		if len(exactly(new(big.Rat).Quo(s.number, f)))+len(exactly(new(big.Rat).Mul(s.number, f))) > 0 {
			return evidence{}
		}
	}
	fitting := exactly(s.number)
	if len(fitting) == 0 {
		fitting = leadingTo(s.rounds)
	}
	if len(fitting) == 0 && s.on.Is(pack.Dates) {
		return evidence{} // it may be in another zone
	}
	e := evidence{on: s.on, sole: soleOf(s.on, own, fitting)}
	for _, c := range fitting {
		e.fits = append(e.fits, c.written.Name())
	}
	return e
}

// soleOf returns the first of the conventions if the others are the same unit, as cents and hundredths are.
// The field's own words may choose among different ones.
func soleOf(d *pack.Dimension, own *extract.Reading, fitting []cycle) string {
	if said := slices.DeleteFunc(slices.Clone(fitting), func(c cycle) bool { return own.Find(c.written.Name()) == nil }); len(said) > 0 {
		fitting = said
	}
	if len(fitting) == 0 {
		return ""
	}
	for _, c := range fitting {
		if m, ok := between(d, fitting[0].written, c.written, ""); !ok || !m.IsIdentity() {
			return ""
		}
	}
	return fitting[0].written.Name()
}

// cycles returns one for each convention that the field could be in. A scale may also be one that
// either end names, or that scale reversed.
func cycles(own *extract.Reading, s shown) (all []cycle) {
	candidates := slices.Concat(own.Conventions, conventionsOf(s.on))
	for _, c := range slices.Concat(own.Conventions, s.held) {
		if worst, best, isScale := strings.Cut(c.Name(), ".."); isScale && s.on.Scaled() {
			candidates = append(candidates, c, s.on.Term(best+".."+worst).Convention)
		}
	}
	code := cmp.Or(s.currency, own.Currency)
	for _, c := range candidates {
		for _, held := range s.held {
			if m, ok := between(s.on, c, held, code); ok {
				all = append(all, cycle{c, m})
			}
		}
	}
	return all
}

// between composes the exact map from one convention to another. A currency sets the size of its minor unit.
func between(d *pack.Dimension, from, to *convention.Convention, code string) (rank.Map, bool) {
	base := to
	if d.Term(to.Name()).Spec.Minor {
		base = d.Terms[0].Convention
	}
	toBase := func(c *convention.Convention) (rank.Map, bool) {
		scale, offset, err := d.Affine(c.Name(), base.Name())
		if err == nil && code != "" && d.Term(c.Name()).Spec.Minor {
			var one string
			one, _ = convention.Convert("1", convention.End{Convention: c, Currency: code}, convention.End{Convention: base})
			scale, err = decimal.Parse(one)
		}
		if err != nil {
			return rank.Map{}, false
		}
		m, err := rank.NewMap(scale, offset)
		return m, err == nil
	}
	in, okIn := toBase(from)
	out, okOut := toBase(to)
	return in.Then(out.Inverse()), okIn && okOut
}

var (
	tolerance  = big.NewRat(1, 200)
	floatError = big.NewRat(1, 1e12)
)

// rounds reports whether a number is shown as this one is, if that loses very little of it.
func (q quantity) rounds(exact *big.Rat) bool {
	off, size := new(big.Rat).Sub(exact, q.number), new(big.Rat).Abs(q.number)
	within := func(share *big.Rat) bool { return off.Cmp(new(big.Rat).Mul(size, share)) <= 0 }
	return off.Abs(off).Cmp(q.step) < 0 && within(tolerance) || within(floatError)
}

var factorWords = strings.Fields("rate fx multiplier factor")

// factors returns the numbers beside a value by which the server may have multiplied it. If it comes
// back under its own name, only counts and rates are such.
func factors(v *value, s shown) (all []*big.Rat) {
	for _, n := range s.beside(v) {
		f, err := decimal.Parse(n.Text())
		if err != nil || f.Sign() == 0 || f.Cmp(big.NewRat(1, 1)) == 0 || newMark(v.pack(), n, n.Key(), "").id {
			continue
		}
		words := wordsOf(v.pack().Name(n.Key()), nil)
		named := v.pack().Plays(n.Key(), pack.CountKey) || slices.ContainsFunc(words, among(factorWords)) && !s.on.Is(pack.Rates)
		if named || s.likeness < namesake {
			all = append(all, f)
		}
	}
	return all
}

// exchanged reports whether an amount is shown in another currency than the call or its record names.
func exchanged(v *value, own *extract.Reading, s shown) bool {
	sign := strings.TrimFunc(s.text, func(r rune) bool { return !unicode.Is(unicode.Sc, r) })
	differs := func(code string) bool {
		// A sign such as $ is of several currencies, but not of any.
		symbol, known := currency.GetSymbol(strings.ToUpper(code), currency.NewLocale("en"))
		return code != "" && (s.currency != "" && !strings.EqualFold(code, s.currency) || known && !strings.Contains(symbol, sign))
	}
	return (s.currency != "" || sign != "") && (differs(own.Currency) || slices.ContainsFunc(s.beside(v), func(n jsontree.Node) bool {
		named := v.pack().Plays(n.Key(), pack.CurrencyKey) || strings.HasSuffix(phrase.Fold(n.Key()), "currency")
		return named && differs(n.Text())
	}))
}
