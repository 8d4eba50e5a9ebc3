package manifests

import (
	"cmp"
	"slices"
	"strings"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/schema"
)

// state returns the conventions of d that the place states, from the nearest text that states any.
// What is only implied leaves room for the next source to make it exact.
func (p *place) state(d *dimension) statement {
	measure := p.head(d).measure
	own := p.description.state(p.mentions(d, measure), "description")
	if !own.firm() {
		own = own.join(p.description.worked(d, "description"))
	}
	label := p.label(d)
	named := slices.DeleteFunc(label.live(d, measure), func(m mention) bool { return isSymbol(m) && d.spec.Labelled })
	// The description settles a name that could mean two things, as size_mb and timeout_min can.
	if st := label.state(named, "name"); !own.firm() || len(st.terms) < 2 && slices.ContainsFunc(named, func(m mention) bool { return !isSymbol(m) }) {
		own = own.join(st)
	}
	own = p.narrow(own).join(p.stateFormat(d))
	if sc := p.description.scale(0, len(p.description.tokens), &schema.Shape{Max: p.shape.Max}); sc.low != nil && sc.high != nil && (!own.firm() || d.spec.Coins == "ranges") {
		if st := sc.state(d, measure, "description"); !st.empty() {
			own = st
		}
	}
	// A name that ends in "min" may be that of a minimum, so whatever else is said of it counts too.
	if last := len(label.tokens) - 1; own.firm() && last > 0 && label.tokens[last].Text == "min" && len(p.description.live(d, "")) == 0 {
		own = own.join(p.stateAround(d, measure))
	}
	if !own.firm() {
		if around := p.stateAround(d, measure); own.empty() || !around.empty() && around.terms[0].Numeric() && own.terms[0].Numeric() {
			own = own.join(around)
		}
	}
	if own.empty() && d.Name() == durationUnit {
		own = p.description.unwieldy(d)
	}
	if own.empty() && d.Name() == amountUnit {
		own = p.stateMajor(d)
	}
	if own.empty() {
		own = p.description.scale(0, len(p.description.tokens), p.shape).state(d, measure, "schema")
	}
	return own
}

// stateMajor infers major units from words that rule out minor ones: "not in cents", an example such as 19.99,
// or "up to 2 decimal places".
func (p *place) stateMajor(d *dimension) statement {
	st, text := statement{implied: true}, p.description
	for _, m := range text.mentions {
		if m.Meaning.dimension == d && m.standing == denied && m.Meaning.term.spec.Minor {
			st.add(d.term("dollars"), "description", "ruling out "+text.quote(m.match))
		}
	}
	for _, example := range slices.Concat(p.shape.Examples, text.examples) {
		if _, fraction, _ := strings.Cut(example, "."); decimal.Is(example) && len(fraction) == 2 && p.head(d).role == isName {
			st.add(d.term("dollars"), "description", "the example "+example)
		}
	}
	for _, m := range text.found {
		if m.Meaning.cue == cuePlaces && slices.Contains([]string{"2", "3", "4"}, text.tokens[m.Start].Text) && !text.denied(m.Start, m.End) && !text.has(cueFixedPoint) && text.within(cueAtMost, m.Start, 1) && p.head(d).role == isName {
			st.add(d.term("dollars"), "description", "allowing "+text.quote(m))
		}
	}
	return st
}

// mentions returns those in the field's description that state a convention of d.
func (p *place) mentions(d *dimension, measure string) []mention {
	mentions := slices.DeleteFunc(p.description.live(d, measure), p.ofNeighbour)
	counts := func(m mention) bool { return m.Meaning.term.Numeric() && m.Meaning.role == implies }
	if d.Name() != dateFormat || p.types.Has(schema.Integer) || slices.ContainsFunc(mentions, counts) {
		return mentions
	}
	// Of a time that is text, "milliseconds" gives the precision and not the unit, unless "in milliseconds" is all that is said.
	text := p.description
	alone := p.shape.Formats == nil && p.shape.Patterns == nil && p.shape.Examples == nil && text.examples == nil &&
		!slices.ContainsFunc(mentions, func(m mention) bool { return !m.Meaning.term.Numeric() })
	return slices.DeleteFunc(mentions, func(m mention) bool {
		given := alone && m.Start > 1 && text.is(cueTimeNoun, m.Start-2) && text.tokens[m.Start-1].Text == "in" && (m.End == len(text.tokens) || !text.sameClause(m.Start, m.End))
		return m.Meaning.term.Numeric() && m.Meaning.role != says && !given && !text.within(cueAlternative, m.Start, 1)
	})
}

// ofNeighbour reports whether a later clause of the field's description is about another quantity: "Fees are in USD".
func (p *place) ofNeighbour(m mention) bool {
	text, d := p.description, m.Meaning.dimension
	return slices.ContainsFunc(text.found, func(name match) bool {
		if name.Meaning.dimension != d || name.Meaning.role != isName || name.End >= m.Start || text.tokens[name.Start].Sentence == text.tokens[0].Sentence {
			return false
		}
		general := slices.ContainsFunc(text.found, func(g match) bool {
			return g.Meaning.role == isGeneral && g.Meaning.dimension == d && g.Start == name.Start
		})
		return !general && text.sameClause(name.Start, m.Start) && text.is(cueVerb, name.End) && name.Meaning.family != p.family(d) && !text.spells(p.name.stem(), name.Start, name.End)
	})
}

// narrow lets a hint in a field's description or those around it, such as "1 GB = 1000 MB", pick among its conventions.
func (p *place) narrow(st statement) statement {
	if len(st.terms) < 2 {
		return st
	}
	for _, c := range slices.Concat([]context{{passage: p.description}}, p.context) {
		hinted := statement{implied: st.implied, loose: st.loose}
		for i, t := range st.terms {
			if c.hinted(t) {
				hinted.terms, hinted.evidence = append(hinted.terms, t), append(hinted.evidence, st.evidence[i])
			}
		}
		if len(hinted.terms) == 1 {
			return hinted
		}
	}
	return st
}

func isSymbol(m mention) bool { return m.Meaning.role == symbol }

func (p *place) stateFormat(d *dimension) statement {
	var st statement
	for _, format := range p.shape.Formats {
		if name := d.spec.Formats[format]; name != "" {
			st.add(d.term(name), "schema", "the format "+format)
		}
	}
	return st
}

// stateAround reads the name of the field's object, then the descriptions around it.
func (p *place) stateAround(d *dimension, measure string) statement {
	if st := p.parent.state(slices.DeleteFunc(p.parent.live(d, measure), isSymbol), "name"); !st.empty() {
		return st
	}
	for _, c := range p.context {
		st := c.state(c.about(d, p, measure), c.signal)
		for from, to := 0, 0; to < len(c.tokens) && (st.empty() || st.implied); from = to {
			for to < len(c.tokens) && c.tokens[to].Sentence == c.tokens[from].Sentence {
				to++
			}
			if !c.quantifies(from, to) {
				continue
			}
			if closeness, named := c.subject(d, p, from, to); named && c.reaches(closeness, d, p) && !c.otherSide(to-1, p.result) {
				if sc := c.scale(from, to, p.shape); sc.high != nil && !p.description.gradesAbove(sc.high) {
					st = st.join(sc.state(d, measure, c.signal))
				}
				if closeness != aboutAll || st.empty() {
					st = st.join(c.worked(d, c.signal))
				}
			}
		}
		if !st.empty() {
			return st
		}
	}
	return statement{}
}

func (p *place) currency() string {
	code := cmp.Or(p.name.currency(), p.description.currency(), p.parent.currency())
	for _, c := range p.context {
		if code == "" && len(c.tokens) > 0 && !c.otherSide(len(c.tokens)-1, p.result) {
			code = c.currency()
		}
	}
	return code
}

// stateByExample adds what the field's examples and pattern show. An example that fits nothing
// stated is an alternative; where nothing is stated, examples are all there is.
func (p *place) stateByExample(d *dimension, st statement) statement {
	alone := st.empty()
	for _, example := range slices.Concat(p.shape.Examples, p.description.examples, []string{p.shape.Default}) {
		// 1700000000000 says more than "Unix time" does.
		if sized := d.RecogniseSize(example); sized != nil && !st.firm() && (st.empty() || st.terms[0].Numeric()) {
			st = statement{}
			st.add(d.term(sized[0].Name()), "description", "the example "+example)
		}
		if example != "" && !slices.ContainsFunc(st.terms, func(t *term) bool { return t.Fits(example) }) {
			for _, t := range d.shownBy(example, alone) {
				st.add(t, "description", "the example "+example)
			}
		}
	}
	st.guessed = st.guessed || alone && !st.empty()
	if p.shape.Patterns == nil || st.firm() || slices.ContainsFunc(st.terms, p.matches) || d.Name() == pathConvention && p.shape.Matches("any") {
		return st
	}
	var patterned statement
	for _, t := range d.terms {
		if t.spec.Sample != "" && p.matches(t) {
			patterned.add(t, "schema", "the pattern")
		}
	}
	if patterned.empty() {
		return st
	}
	return patterned
}

// matches reports whether the field's pattern may take values in a convention.
func (p *place) matches(t *term) bool {
	withFraction := strings.Replace(t.spec.Sample, ":30Z", ":30.000Z", 1)
	return t.spec.Sample == "" || p.shape.Matches(t.spec.Sample) || p.shape.Matches(withFraction)
}

// shownBy returns the widest convention that an example is in, or for a date such as 03/04/2026 all that it may be.
// Any word is a relative path, so one counts only if it has a slash, and only where nothing is stated.
func (d *dimension) shownBy(example string, alone bool) []*term {
	var shown []*term
	for _, t := range d.terms {
		if (t.spec.Sample != "" || t.spec.Layouts != nil) && t.Fits(example) && t.Reads(example) {
			shown = append(shown, t)
		}
	}
	switch {
	case shown == nil:
		return nil
	case d.Name() == pathConvention && (len(example) < 2 || !strings.ContainsAny(example, `/\`) || shown[0].Name() == "relative" && !alone):
		return nil
	case d.Name() == dateFormat && strings.ContainsAny(example[:4], "/.-"):
		return shown
	}
	return shown[:1]
}
