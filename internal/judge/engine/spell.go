package engine

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// allowed reports whether the schema takes text as it is, as a string or as a number.
func allowed(a argument, text string) bool {
	if kind := a.node.Kind(); a.shape.Takes(kind, "0") {
		return a.shape.Allows(kind, text)
	}
	return a.shape.Allows(jsontree.String, text) || decimal.Is(text) && a.shape.Allows(jsontree.Number, text)
}

// spell returns text as JSON that the schema takes, keeping the argument's type if it can.
func spell(a argument, text string) (string, bool) {
	number := decimal.Is(text) && jsontext.Value(text).IsValid() && a.shape.Allows(jsontree.Number, text)
	wasText := a.node.Kind() == jsontree.String && a.shape.Types.Has(schema.String) && (decimal.Is(a.text) || !a.shape.Types.Has(numbers))
	if number && !wasText {
		return text, true
	}
	for _, spelling := range spellings(a, text) {
		if a.shape.Allows(jsontree.String, spelling) {
			return jsontree.Quote(spelling)
		}
	}
	return text, number
}

// spellings returns ways to write the same value, the likeliest first.
func spellings(a argument, text string) []string {
	all := []string{text}
	switch name := a.want.Dimension.Name(); {
	case name == pathConvention || name == encoding || name == lineEnding:
	case decimal.Is(text) && a.want.Conventions != nil && a.want.Conventions[0].Numeric():
		all = append(all, padded(text)...)
		if _, fraction, _ := strings.Cut(all[1], "."); name == amountUnit && len(fraction) == 1 {
			all[0] = all[2] // 12.50, as money is written
		}
	case name == dateFormat && len(text) >= 19 && text[16] == ':':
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
	case strings.HasSuffix(name, "_code"):
		all = append(all, strings.ToUpper(text), strings.ToLower(text))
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
