package convention

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/bojanz/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// A code's quantity is its usual spelling: USD, AT, pt-BR.
var codeForms = map[string]form{
	"table":     {read: readTable, write: writeTable},
	"zone_name": {read: readZoneName, write: writeAsIs},

	"currency_alpha":   code(`[A-Za-z]{3}`, currencyAlpha, same),
	"currency_upper":   code(`[A-Z]{3}`, currencyAlpha, same),
	"currency_lower":   code(`[a-z]{3}`, currencyAlpha, lower),
	"currency_numeric": code(`\d{1,3}`, currencyNumeric, currency.GetNumericCode),
	"currency_symbol":  code(`\PL{0,2}\p{Sc}|[A-Z]{1,2}\$`, currencySymbol, none),

	"country_alpha2":  code(`[A-Za-z]{2}`, country, same),
	"country_alpha3":  code(`[A-Za-z]{3}`, country, ofCountry(language.Region.ISO3)),
	"country_numeric": code(`\d{1,3}`, country, ofCountry(func(r language.Region) string { return fmt.Sprintf("%03d", r.M49()) })),
	"country_name":    code(`\pL[\pL .,&'’()-]{3,60}`, named(countryNames), countryName),

	"language_tag":    code(`[A-Za-z]{2}(-[A-Za-z0-9]{1,8})*|[A-Za-z]{3}(-[A-Za-z0-9]{1,8})+`, languageTag, same),
	"language_posix":  code(`[a-z]{2,3}_[A-Z]{2}(\.[\w-]+)?|[a-z]{2}`, languageTag, posixLocale),
	"language_alpha2": code(`[A-Za-z]{2}`, languageTag, func(tag string) (string, bool) { return tag, len(tag) == 2 }),
	"language_alpha3": code(`[A-Za-z]{3}`, languageTag, ofLanguage(language.Base.ISO3)),
	"language_name":   code(`\pL[\pL ]{3,40}`, named(languageNames), languageName),
}

func readTable(text string, from End) (quantity, error) {
	usual, ok := from.Convention.spec.Table[text]
	if !ok {
		return quantity{}, notIn(text, from.Convention)
	}
	return quantity{text: usual}, nil
}

func writeTable(q quantity, to End) (string, error) {
	var codes []string
	for code, usual := range to.Convention.spec.Table {
		if usual == q.text {
			codes = append(codes, code)
		}
	}
	if len(codes) != 1 {
		return "", fmt.Errorf("%s has no one spelling as %s", q.text, to.Convention.Name())
	}
	return codes[0], nil
}

// code makes a form from the shape of its values and the maps to and from the usual spelling.
func code(shape string, read, write func(string) (string, bool)) form {
	pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + shape + `)$`) })
	return form{
		fits: func(_ *Convention, text string) bool { return pattern().MatchString(text) },
		read: func(text string, from End) (quantity, error) {
			if usual, ok := read(text); ok && pattern().MatchString(text) {
				return quantity{text: usual}, nil
			}
			return quantity{}, notIn(text, from.Convention)
		},
		write: func(q quantity, to End) (string, error) {
			if text, ok := write(q.text); ok {
				return text, nil
			}
			return "", fmt.Errorf("%s has no exact spelling as %s", q.text, to.Convention.Name())
		},
	}
}

func same(text string) (string, bool)  { return text, true }
func lower(text string) (string, bool) { return strings.ToLower(text), true }
func none(string) (string, bool)       { return "", false }

func threeDigits(text string) string { return strings.Repeat("0", max(3-len(text), 0)) + text }

func currencyAlpha(text string) (string, bool) {
	upper := strings.ToUpper(text)
	return upper, upper != "" && currency.IsValid(upper)
}

func currencyNumeric(text string) (string, bool) {
	var found []string
	for _, alpha := range currency.GetCurrencyCodes() {
		if numeric, _ := currency.GetNumericCode(alpha); numeric == threeDigits(text) {
			found = append(found, alpha)
		}
	}
	return strings.Join(found, ""), len(found) == 1
}

// currencySymbol knows the symbols that one currency alone uses, which $, £ and ¥ are not.
func currencySymbol(text string) (string, bool) {
	alpha, ok := map[string]string{
		"€": "EUR", "₹": "INR", "₪": "ILS", "₺": "TRY", "₴": "UAH", "₫": "VND", "₦": "NGN", "₽": "RUB", "฿": "THB",
		"US$": "USD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "HK$": "HKD", "MX$": "MXN", "R$": "BRL",
	}[text]
	return alpha, ok
}

func country(text string) (string, bool) {
	if text != "" && text[0] <= '9' {
		text = threeDigits(text)
	}
	r, err := language.ParseRegion(text)
	r = r.Canonicalize()
	return r.String(), err == nil && r.IsCountry() && !r.IsPrivateUse() && r.M49() != 0
}

func ofCountry(spell func(language.Region) string) func(string) (string, bool) {
	return func(alpha2 string) (string, bool) {
		r, err := language.ParseRegion(alpha2)
		return spell(r), err == nil
	}
}

func languageTag(text string) (string, bool) {
	text, _, _ = strings.Cut(text, ".") // a POSIX locale's character set says nothing of the language
	tag, err := language.Legacy.Parse(text)
	// Legacy knows library codes such as dut, but also swaps one living language for another.
	if raw, errRaw := language.Raw.Parse(text); errRaw == nil && len(raw.String()) != 3 {
		tag, err = raw, nil
	}
	// The library takes heb, yid and ind for codes that ISO 639-1 has withdrawn.
	if base, _, _ := tag.Raw(); !strings.EqualFold(text[:min(len(text), 2)], base.String()) || len(text) == 3 {
		tag, _ = language.DeprecatedBase.Canonicalize(tag)
	}
	return tag.String(), err == nil && tag != language.Und
}

func ofLanguage(spell func(language.Base) string) func(string) (string, bool) {
	return func(tag string) (string, bool) {
		b, err := language.ParseBase(tag) // which fails if a region or script would be lost
		return spell(b), err == nil && spell(b) != ""
	}
}

func posixLocale(tag string) (string, bool) {
	base, region, has := strings.Cut(tag, "-")
	if !has {
		return base, len(base) == 2
	}
	return base + "_" + region, len(region) == 2
}

// The English names of the two-letter codes.
var (
	countryName  = ofCountry(func(r language.Region) string { return display.English.Regions().Name(r) })
	languageName = ofLanguage(func(b language.Base) string { return display.English.Languages().Name(b) })

	countryNames  = namesOf(country, countryName)
	languageNames = namesOf(languageTag, languageName)
)

func namesOf(read, name func(string) (string, bool)) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		names := map[string]string{}
		for i := range 26 * 26 {
			if usual, ok := read(string([]byte{'a' + byte(i/26), 'a' + byte(i%26)})); ok {
				if text, ok := name(usual); ok && names[strings.ToLower(text)] == "" {
					names[strings.ToLower(text)] = usual
				}
			}
		}
		return names
	})
}

func named(names func() map[string]string) func(string) (string, bool) {
	return func(text string) (string, bool) {
		usual, ok := names()[strings.ToLower(text)]
		return usual, ok
	}
}
