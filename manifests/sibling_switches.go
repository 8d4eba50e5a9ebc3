package manifests

import (
	"cmp"
	"slices"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
)

// readSwitches lets a flag or a choice, such as "base64": true or "pathKind": "absolute", pick the convention.
func (s *surroundings) readSwitches() {
	for other := range s.member.Parent().Children() {
		if other.Index() > maxSiblings {
			return
		}
		if other == s.member || len(other.Raw()) > 40 || other.Kind() != jsontree.Bool && other.Kind() != jsontree.String {
			continue
		}
		key, text := s.pack.name(other.Key()), other.Text()
		if other.Kind() == jsontree.String && s.readCase(other) {
			return
		}
		cited := s.cites(key, other)
		picks := other.Kind() == jsontree.Bool || cited || s.selects(key)
		if !picks && (s.named || !s.offersOwn(key, other)) || s.shapesOutput(other.Key()) {
			continue
		}
		var st statement
		if other.Kind() == jsontree.Bool {
			st = key.state(slices.DeleteFunc(key.live(s.on, ""), isSymbol), "sibling")
		} else {
			st = s.pack.unitNamed(text, s.on, s.measure).statement
		}
		switch {
		case picks && !s.named && !st.empty() && text != "false" && (cited || s.yields(st.terms[0])):
			s.state(other.Key(), st)
		case !st.empty() && (text == "false") == slices.Contains(s.Conventions, st.terms[0].Convention),
			cited && text != cmp.Or(s.root.At(other).Default, "false") && (other.Kind() == jsontree.Bool || s.varies()),
			st.empty() && other.Kind() == jsontree.String && text != s.root.At(other).Default && s.formats(key):
			s.unsettle(other.Key())
		}
	}
}

// shapesOutput reports whether an argument beside the field is about the result, as "Output encoding" is.
func (s *surroundings) shapesOutput(key string) bool {
	if s.root != s.input {
		return false
	}
	own := s.declared[s.root.At(s.member.Parent()).Properties[key]]
	name := s.pack.name(key)
	foreign := slices.ContainsFunc(name.found, func(m match) bool { return m.Meaning.cue == cueForeign && !name.mentioned(m.Start) })
	return foreign || name.has(cueGives) || own != nil && !own.Ignored && own.prose.has(cueGives)
}

// yields reports whether the field's own words leave its convention for a sibling to pick.
func (s *surroundings) yields(to *term) bool {
	// A layout beside a date may be that of the answer.
	if len(s.Conventions) > 0 && s.root.At(s.node).Formats != nil || s.root == s.input && s.on.Name() == dateFormat && !to.Numeric() && !s.prose.has(cueCondition) && !s.prose.has(cueFormatKey) {
		return false
	}
	if len(s.Conventions) != 1 || s.prose.has(cueCondition) || len(s.prose.live(s.on, "")) == 0 {
		return true
	}
	// "Unix time" leaves its unit open, but "ISO 8601" does not leave room for DD/MM/YYYY.
	return s.Certainty != Stated && (s.on.Name() != dateFormat || to.Numeric() && s.Conventions[0].Numeric())
}

// varies reports whether the field's words leave room for its convention to change with another field.
func (s *surroundings) varies() bool {
	cases := s.prose.has(cueSometimes) || s.prose.has(cueCondition) || s.prose.has(cueDepends) ||
		slices.ContainsFunc(s.prose.tokens, func(t phrase.Token) bool { return t.Quoted || t.Text == "=" || isIdentifier(t.Source) })
	return !s.named && (cases || len(s.Conventions) != 1)
}

// selects reports whether a key is named as one that picks the field's convention, as date_format is.
func (s *surroundings) selects(key *passage) bool {
	at := key.ending(cueSwitchKey)
	return at == 0 && s.on.spec.Labelled || at > 0 && (slices.Contains(s.words, key.tokens[at-1].Text) || key.namesOrGeneral(s.on, at-1))
}

// formats reports whether a key gives this field's format, which may be a pattern that the pack cannot read.
func (s *surroundings) formats(key *passage) bool {
	return key.ending(cueFormatKey) > 0 && s.selects(key)
}

// offersOwn reports whether a key such as axis_order chooses between the field's own convention and others.
// It may be about something else, so it can only leave the field's convention open.
func (s *surroundings) offersOwn(key *passage, other jsontree.Node) bool {
	return key.ending(cueSwitchKey) >= 0 && slices.ContainsFunc(s.root.At(other).Enum, func(member string) bool {
		st := s.pack.unitNamed(member, s.on, s.measure)
		return !st.empty() && slices.Contains(s.Conventions, st.terms[0].Convention)
	})
}

// cites reports whether the field's description refers to a flag or an enum beside it.
func (s *surroundings) cites(key *passage, other jsontree.Node) bool {
	flag := other.Kind() == jsontree.Bool
	if len(s.prose.tokens) == 0 || !flag && len(key.tokens) < 2 && key.ending(cueSwitchKey) < 0 && !s.prose.has(cueCondition) {
		return false // a word such as "status" is in many descriptions
	}
	completes := slices.ContainsFunc([]cue{cueCurrencyKey, cueZoneKey, cueUnitKey}, func(c cue) bool { return key.ending(c) >= 0 })
	return !completes && (flag || s.root.At(other).Enum != nil) && s.prose.spells(key.tokens, 1, len(s.prose.tokens))
}
