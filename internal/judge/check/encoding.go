package check

import (
	"regexp"
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/pack"
)

// shortest is the least length at which text that decodes is not likely to do so by chance.
const shortest = 8

// checkEncoding acts only on a source or a sure sign, as most text is valid in several encodings.
func checkEncoding(p *Pass, a *argument) *Proposal {
	plain, base64 := a.want.On.Term("plain"), a.want.On.Term("base64")
	if plain == nil || base64 == nil || len(a.want.Conventions) > 1 || a.want.RestsOn("example") {
		return nil
	}
	wanted := a.want.Conventions[0]
	if wanted == plain.Convention && (!mayBeEncoded(a.text) || a.want.Has(pack.Opaque)) {
		return nil // which spares ordinary text the search for its source
	}
	e := encodings{p, a, wanted, plain.Convention, base64.Convention}
	origins := p.origins(a.text, a.want.On)
	if slices.ContainsFunc(origins, func(o *Origin) bool { return o.Reading.Fitting(a.text).Find(wanted.Name()) != nil }) {
		return nil
	}
	if i := slices.IndexFunc(origins, isEncoded); i >= 0 && len(a.text) >= shortest {
		return e.copied(origins[i])
	}
	if !wanted.Fits(a.text) {
		return e.misfit(origins)
	}
	if origins == nil && len(a.text) >= shortest {
		return e.encodedAgain()
	}
	return nil
}

// mayBeEncoded leaves out prose, and a short name such as release-notes, which is base64url only by chance.
func mayBeEncoded(text string) bool {
	isName := len(text) < 3*shortest && strings.ContainsAny(text, "-_.") && !strings.Contains(text, "%")
	return len(text) >= shortest && !isName && !strings.Contains(text, " ")
}

// isEncoded reports whether a source says that it gives some one encoding.
func isEncoded(o *Origin) bool {
	said := o.Reading.Fitting(o.Node.Text())
	return o.Reading.On.Is(pack.Encodings) && o.basis != extract.Foreign && len(said.Conventions) == 1 && said.Name() != "plain"
}

type encodings struct {
	*Pass
	a                     *argument
	wanted, plain, base64 *convention.Convention
}

// propose recodes the argument. A call that names the held encoding in another value may mean to keep it.
func (e encodings) propose(held claim.Belief, to *convention.Convention, o *Origin) *Proposal {
	got, err := recode(e.a.text, held.Conventions[0], to)
	pr := propose(e.a, endOf(held), o)
	if slices.ContainsFunc(e.marks(e.a.node), func(m mark) bool { return m.Node != e.a.node && e.names(m.text, held) }) {
		return nil
	}
	switch {
	case err != nil:
		return pr.but(err.Error())
	case strings.TrimRight(got, "=") == strings.TrimRight(e.a.text, "="):
		return nil
	}
	return pr.to(e.a, got, e.wanted.Name())
}

func (e encodings) names(text string, held claim.Belief) bool {
	return held.Name() != "plain" && slices.ContainsFunc(e.pack().Name(text).Stated(e.a.want.On), func(m pack.Mention) bool {
		return held.Find(m.Meaning.Term.Name()) != nil
	})
}

// copied handles a copy of what its source had encoded. A key or a digest is kept so where text is wanted.
func (e encodings) copied(o *Origin) *Proposal {
	if e.wanted == e.plain && (o.Reading.Has(pack.Opaque) || o.Reading.Name() == "hex" && o.Reading.Tier == extract.Unknown) {
		return nil
	}
	return e.propose(o.Reading.Fitting(e.a.text), e.wanted, o)
}

// prose matches what only plain text is: JSON, markup, or words and lines with blanks between them.
var prose = regexp.MustCompile(`^\s*(?:\{\s*"|<\w|[\pL\d#\[<*]\S*\s+\S|[\w.]+[=,]\S+\n)`)

var hexPunctuation = strings.NewReplacer("0x", "", " ", "", ":", "", ",", "", "\r", "", "\n", "")

// misfit handles text that is not in the wanted encoding. It is plain only if it reads as such.
func (e encodings) misfit(origins []*Origin) *Proposal {
	text := e.a.text
	if e.wanted.Name() == "base64url" && len(text) >= 3*shortest && e.base64.Fits(text) {
		return e.propose(formed(e.base64), e.wanted, nil)
	}
	inRuns := e.wanted.Fits(strings.Join(strings.Fields(text), "")) && strings.Count(text, " ") <= len(text)/20
	if e.wanted.Name() == "hex" {
		inRuns = e.wanted.Fits(hexPunctuation.Replace(text))
	}
	if e.a.want.Has(pack.Binary) || inRuns || !prose.MatchString(text) {
		return nil
	}
	var o *Origin
	if origins != nil {
		o = origins[0]
	}
	pr := e.propose(formed(e.plain), e.wanted, o)
	// Part of it may be encoded already, and an encoding that is only spoken of may be made by someone else.
	partly := e.wanted.Name() == "percent" && strings.ContainsAny(text, "%=")
	if pr != nil && (partly || e.a.want.Grade < claim.Declared) {
		pr.Noise, pr.Sureness = Loud, Likely
	}
	return pr
}

// encodedAgain handles base64 of a remembered value, where the field wants that value as it was.
func (e encodings) encodedAgain() *Proposal {
	inner, err := recode(e.a.text, e.base64, e.plain)
	if err != nil {
		return nil
	}
	for _, o := range e.origins(inner, e.a.want.On) {
		wasWanted := o.Reading.Fitting(inner).Name() == e.wanted.Name() || e.wanted == e.plain && o.basis != extract.Foreign
		if !wasWanted {
			continue
		}
		if pr := e.propose(formed(e.base64), e.plain, o); pr != nil {
			return pr.because("was copied from " + o.name() + " and then encoded in base64, but this tool takes it as it was")
		}
	}
	return nil
}
