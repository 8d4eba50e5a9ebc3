package manifests

import (
	"slices"
	"strings"

	"bulla/internal/parse/phrase"
	"bulla/internal/parse/schema"
)

// ofBytes reports whether an encoding is said to be that of a digest, an image or the like.
func (s *passage) ofBytes(m mention) bool {
	return s.is(cueDigest, m.End) || s.is(cueDigest, m.End+1) || slices.ContainsFunc(s.between(m.Start-4, m.End+3), func(near match) bool {
		return near.Meaning.cue == cueBinary && s.tokens[near.Start].Sentence == s.tokens[m.Start].Sentence && !s.within(cueAlternative, near.Start, 1)
	})
}

// readFacets reads what may qualify a field on any dimension.
func (p *Pack) readFacets(r *Reading, at *place) {
	text := at.description
	r.historic, r.Unrooted = at.name.has(cueHistoric) || text.has(cueHistoric), text.has(cueUnrooted)
	r.Rooted = text.has(cueProjectRoot)
	r.Measurable = !at.name.never()
	r.Opaque = at.name.has(cueOpaque) || text.has(cueOpaque)
	r.Binary = at.name.has(cueDigest) || at.name.has(cueBinary) || slices.ContainsFunc(text.mentions, text.ofBytes)
	r.Midnight, r.AnyCase = text.has(cueMidnight), text.has(cueAnyCase)
	if d := p.dimension(lineEnding); d != nil && at.types.Has(schema.String) {
		st := text.state(text.live(d, ""), "description")
		if st.empty() && len(at.name.live(d, "")) == 0 && at.weigh(d).name > 0 {
			st = at.stateAround(d, "")
		}
		chooses := func(sibling *passage) bool { return sibling.ending(cueEndingKey) == 0 }
		if len(st.terms) == 1 && !st.loose && !text.open(d) && !text.has(cueAside) && !text.has(cueAutomatic) &&
			!text.has(cueCondition) && !slices.ContainsFunc(at.siblings, chooses) {
			r.LineEnding = st.terms[0].Convention
		}
	}
	switch forward, backward := text.has(cueForward), text.has(cueBackward); {
	case forward && !backward:
		r.Separator = '/'
	case backward && !forward:
		r.Separator = '\\'
	}
	for _, m := range text.found {
		switch m.Meaning.cue {
		case cuePlaces:
			if text.has(cueAtMost) || text.has(cueExactly) || !at.types.Has(schema.Integer) {
				p.readPlaces(r, text, m)
			}
		case cueChoices:
			r.Choices = text.listAfter(m.End)
		case cueRelativeTo:
			for _, t := range text.tokens[m.End:min(m.End+5, len(text.tokens))] {
				if t.Kind == phrase.Literal && strings.HasPrefix(t.Source, "/") {
					r.Folder = t.Source
				}
			}
		}
	}
}

func (p *Pack) readPlaces(r *Reading, text *passage, m match) {
	d := p.dimension(precision)
	if d == nil || text.has(cueSometimes) || text.has(cueAtLeast) || text.has(cueAside) || text.has(cueShown) || text.denied(m.Start, m.End) && !text.within(cueAtMost, m.Start, 1) {
		return
	}
	if t := d.term(text.tokens[m.Start].Text + "dp"); t != nil && r.Places == nil {
		r.Places, r.Padded = t.Convention, !text.within(cueAtMost, m.Start, 1) && !text.is(cueAtMost, m.End) && text.tokens[m.Start].Before != '-'
	} else {
		r.Places = nil // the number depends on something
	}
}

// listAfter returns the items of a list of single words that runs from at to the end of its sentence.
func (s *passage) listAfter(at int) []string {
	var items []string
	for i := at; i < len(s.tokens) && s.tokens[i].Sentence == s.tokens[at].Sentence; i++ {
		if t := s.tokens[i]; !s.is(cueAlternative, i) && t.Bracket == s.tokens[at].Bracket {
			items = append(items, strings.FieldsFunc(t.Source, func(r rune) bool { return strings.ContainsRune(`|,/'"`, r) })...)
		}
	}
	return slices.Compact(items)
}
