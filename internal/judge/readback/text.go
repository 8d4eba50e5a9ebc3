package readback

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bulla/convention"
	"bulla/internal/judge/pack"
)

const (
	plainText = "plain"
	// shortestEncoded is the least length at which text that decodes is not likely to do so by chance.
	shortestEncoded = 8
)

var escaped = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)

// decoded returns what text stands for in an encoding. One that leaves it as it is does not count.
func decoded(d *pack.Dimension, text string, c *convention.Convention) (string, bool) {
	hex := d.Term("hex") // it spells any bytes
	if hex == nil {
		return "", false
	}
	spell := func(from *convention.Convention) (string, error) {
		return convention.Convert(text, convention.End{Convention: from}, convention.End{Convention: hex.Convention})
	}
	data, err := spell(c)
	return data, err == nil && (c.Name() == plainText || len(data) != 2*len(text))
}

// beginnings returns the start of a text in each encoding that changes it, or nil if the text may be encoded itself.
func beginnings(d *pack.Dimension, text string) (all [][]byte) {
	const size = 24 // which base64 spells with no padding, and within one line
	plain, start := d.Term(plainText), text[:min(len(text), size)]
	if plain == nil || !strings.Contains(text, " ") {
		return nil
	}
	for _, t := range d.Terms {
		encoded, err := convention.Convert(start, convention.End{Convention: plain.Convention}, convention.End{Convention: t.Convention})
		if err == nil && encoded != start {
			all = append(all, []byte(encoded))
		}
	}
	return all
}

// explainText finds the encodings in which the written text stands for what came back. Text that
// none explains has been edited, which contradicts nothing.
func explainText(v *value, s shown) evidence {
	var meanings []string
	for _, held := range s.held {
		if data, ok := decoded(s.on, s.text, held); ok {
			meanings = append(meanings, data)
		}
	}
	e := evidence{on: s.on}
	var general []string
	for _, t := range s.on.Terms {
		if data, ok := decoded(s.on, v.text, t.Convention); !ok || !slices.Contains(meanings, data) {
			continue
		}
		// Most base64 is base64url as well.
		if !slices.ContainsFunc(t.Spec.Refines, func(name string) bool { return slices.Contains(e.fits, name) }) {
			general = append(general, t.Name())
		}
		e.fits = append(e.fits, t.Name())
	}
	if len(general) == 1 {
		e.sole = general[0]
	}
	if e.fits == nil {
		return evidence{}
	}
	return e
}

// encodingOf names the encoding in which a text is plainly other, readable text, or returns "".
func encodingOf(d *pack.Dimension, text string) string {
	plain := d.Term(plainText) // a lesson has named it
	unreadable := func(r rune) bool { return !unicode.IsPrint(r) && !unicode.IsSpace(r) }
	for _, t := range d.Terms {
		inner, err := convention.Convert(text, convention.End{Convention: t.Convention}, convention.End{Convention: plain.Convention})
		if err == nil && inner != text && len(text) >= shortestEncoded && !strings.ContainsFunc(inner, unreadable) {
			return t.Name()
		}
	}
	return ""
}
