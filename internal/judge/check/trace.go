package check

import (
	"cmp"
	"slices"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/memory"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
)

// trace is where an argument came from.
type trace struct {
	source *Origin // the earlier value that it is most likely a copy of, or nil
	agreed bool    // it came from one that needs no conversion, which settles the matter
}

func (p *Pass) trace(a *argument) *trace {
	if a.traced == nil {
		a.traced = p.traceText(a, a.text)
	}
	return a.traced
}

func (p *Pass) traceText(a *argument, text string) *trace {
	origins := p.origins(text, a.want.On)
	if a.want.Grade == claim.Ruled {
		origins = slices.DeleteFunc(origins, p.echoed) // the rule may be newer than that call
	}
	if a.number && len(origins) == memory.MaxPlaces {
		return &trace{} // it is everywhere
	}
	possible := allowed(a, text) && !exceeds(a) && (a.want.Grade == claim.None || a.want.Fitting(text).Grade > claim.None)
	var copies []*Origin
	for _, o := range origins {
		var conflict bool
		o.ties, conflict = p.ties(a, o.Value)
		// A small number in a record that the call is plainly not about is a coincidence.
		if possible && p.agrees(a, o) && (!conflict || rarity(text) >= notable) {
			return &trace{agreed: true}
		}
		if o.sureness = p.sureness(a, o, conflict, possible); o.sureness > chance {
			copies = append(copies, o)
		}
	}
	if copies == nil {
		return &trace{}
	}
	best := slices.MaxFunc(copies, func(x, y *Origin) int {
		return cmp.Or(x.ties-y.ties, cmp.Compare(x.sureness, y.sureness), cmp.Compare(a.want.Likeness(x.Reading), a.want.Likeness(y.Reading)), cmp.Compare(x.held.Grade, y.held.Grade))
	})
	if slices.ContainsFunc(origins, func(o *Origin) bool { return rivals(a, best, o) }) {
		best.sureness = Likely
	}
	return &trace{source: best}
}

// echoed reports whether this server only gave back what it was sent, and says nothing of its convention.
func (p *Pass) echoed(o *Origin) bool {
	sent := func(m mark) bool { return sameValue(m.text, o.Node.Text()) }
	return o.server() == p.server() && o.held.Grade == claim.None && slices.ContainsFunc(p.marks(o.Arguments), sent)
}

// rivals reports whether another origin, as closely tied to the call, would give the argument another meaning.
func rivals(a *argument, best, other *Origin) bool {
	if other == best || other.ties < best.ties || best.held.Grade == claim.None {
		return false
	}
	if other.held.Grade == claim.None {
		// An equal number beside it, on no such dimension, is as likely a source.
		return a.number && other.Node.Parent() == best.Node.Parent() && other.basis != extract.Natural && a.want.Likeness(best.Reading) < extract.Alike
	}
	mine, errMine := convert(a, best.held, context(best.Reading))
	theirs, errTheirs := convert(a, other.held, context(other.Reading))
	return errMine == nil && errTheirs == nil && mine.text != theirs.text
}

// agrees reports whether a value from o is right for the argument's field as it stands.
func (p *Pass) agrees(a *argument, o *Origin) bool {
	returning := o.server() == p.server()
	switch {
	case o.held.Grade == claim.None || a.want.Grade == claim.None:
		return returning && (o.basis != extract.Foreign || a.want.Grade == claim.None)
	case returning && o.Reading.Grade == claim.None && a.want.Grade < claim.Declared:
		return true
	case ambiguous(a.text) && !a.number && !sameOrder(a, o.held):
		return returning
	case o.held.Conventions[0].Floats(a.text):
		return o.Reading.Zone.Name() == a.want.Zone.Name() && sameOrder(a, o.held)
	}
	return sameCurrency(a, o) && slices.ContainsFunc(o.held.Conventions, func(held *convention.Convention) bool {
		got, err := convertFrom(a, held, context(o.Reading))
		return err == nil && sameValue(got.text, a.text) || held.Numeric() && o.held.Name() == a.want.Name()
	})
}

func sameCurrency(a *argument, o *Origin) bool {
	return a.want.Currency == "" || o.Reading.Currency == "" || a.want.Currency == o.Reading.Currency
}

func sameValue(a, b string) bool { return decimal.Canonical(a) == decimal.Canonical(b) }

// explained reports whether the argument is what some earlier value rightly becomes. One that is
// tied to the call less closely than its seeming source, if it has one, does not count within that result.
func (p *Pass) explained(a *argument, like *extract.Reading, seeming *Origin) bool {
	for _, wanted := range a.want.Fitting(a.text).Conventions {
		for _, source := range sources(a.want.On, wanted, seeming) {
			before, err := convention.Convert(a.text, context(a.want).in(wanted), context(like).in(source))
			if err != nil || sameValue(before, a.text) {
				continue
			}
			if slices.ContainsFunc(p.origins(before, a.want.On), func(o *Origin) bool { return p.explains(a, o, source, seeming) }) {
				return true
			}
		}
	}
	return false
}

// sources returns the conventions from which an agent may have worked out a value.
func sources(d *pack.Dimension, wanted *convention.Convention, seeming *Origin) (all []*convention.Convention) {
	if seeming != nil {
		all = slices.Clone(seeming.held.Conventions)
	}
	for _, t := range d.Terms {
		if wanted.Numeric() && (t.Numeric() || t.Spec.Usual) && t.Measure() == wanted.Measure() {
			all = append(all, t.Convention)
		}
	}
	return all
}

func (p *Pass) explains(a *argument, o *Origin, in *convention.Convention, seeming *Origin) bool {
	if o.basis == extract.Foreign || o.held.Find(in.Name()) == nil || a.want.Likeness(o.Reading) == extract.Different {
		return false
	}
	ties, conflict := p.ties(a, o.Value)
	if hidden(a) > 1 && o.server() == p.server() {
		conflict = true // it is the read-back of some earlier write
	}
	return seeming == nil || ties >= seeming.ties || o.Result != seeming.Result && (!conflict || rarity(a.text) >= notable)
}
