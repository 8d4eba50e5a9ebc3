package check

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

const numbers = schema.Integer | schema.Number

// allowed reports whether the schema takes text as it is, as a string or as a number.
func allowed(a *argument, text string) bool {
	if kind := a.node.Kind(); a.shape.Takes(kind, "0") {
		return a.shape.Allows(kind, text)
	}
	return a.shape.Allows(jsontree.String, text) || decimal.Is(text) && a.shape.Allows(jsontree.Number, text)
}

// spell returns the JSON for a converted value that its field takes, or "". It keeps the argument's type if it can.
func spell(a *argument, text string) string {
	text, ok := withFacets(a, text)
	if !ok {
		return ""
	}
	asNumber := ""
	if decimal.Is(text) && jsontext.Value(text).IsValid() && a.shape.Allows(jsontree.Number, text) {
		asNumber = decimal.Canonical(text)
	}
	staysText := isText(a) && a.shape.Types.Has(schema.String) && (a.number || !a.shape.Types.Has(numbers))
	if asNumber != "" && !staysText {
		return asNumber
	}
	for _, spelling := range spellings(a, text) {
		if quoted, ok := jsontree.Quote(spelling); ok && a.shape.Allows(jsontree.String, spelling) {
			return quoted
		}
	}
	return asNumber
}

// withFacets gives text the decimal places or the line endings that its field declares.
func withFacets(a *argument, text string) (string, bool) {
	facet := a.want.LineEnding
	if decimal.Is(text) {
		facet = a.want.Places
	}
	if facet.Grade < claim.Declared || len(facet.Conventions) != 1 {
		return text, true
	}
	written, err := recode(text, facet.Conventions[0], facet.Conventions[0])
	if decimal.Is(text) && !a.want.Padded {
		written = text
	}
	return written, err == nil
}

// spellings returns ways to write the same value, the likeliest first.
func spellings(a *argument, text string) []string {
	switch d := a.want.On; {
	case d == nil:
	case decimal.Is(text) && a.want.Conventions != nil && a.want.Conventions[0].Numeric():
		all := padded(text)
		if _, fraction, _ := strings.Cut(text, "."); d.Is(pack.Amounts) && len(fraction) == 1 {
			text = all[1] // 12.50, as money is written
		}
		return append([]string{text}, all...)
	case d.Is(pack.Dates) && len(text) >= len("2006-01-02T15:04:05") && text[16] == ':':
		return timeSpellings(text)
	case strings.HasSuffix(d.Name(), "_code"):
		return []string{text, strings.ToUpper(text), strings.ToLower(text)}
	}
	return []string{text}
}

// timeSpellings varies a time's separator, its trailing zeros and how it writes UTC.
func timeSpellings(text string) []string {
	all := []string{text}
	rest := strings.TrimLeft(text[19:], ".0123456789")
	fraction := strings.TrimRight(strings.TrimPrefix(text[19:len(text)-len(rest)], "."), "0")
	for _, zone := range []string{rest, cmp.Or(map[string]string{"Z": "+00:00", "+00:00": "Z"}[rest], rest)} {
		for _, places := range []int{0, 3, 6, 9} {
			if places >= len(fraction) {
				digits := strings.TrimSuffix("."+fraction+strings.Repeat("0", places-len(fraction)), ".")
				all = append(all, text[:19]+digits+zone, text[:10]+" "+text[11:19]+digits+zone)
			}
		}
	}
	return all
}

// padded returns a number with no more decimal places than it needs, then with one more, and so on.
func padded(number string) []string {
	whole, fraction, _ := strings.Cut(decimal.Canonical(number), ".")
	var all []string
	for zeros := range 10 {
		all = append(all, strings.TrimSuffix(whole+"."+fraction+strings.Repeat("0", zeros), "."))
	}
	return all
}
