package convention

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bulla/internal/parse/decimal"
)

// These forms carry their unit with them: 1h30m, 768Mi, 35%, PT1H25M, 01:25:00.
var unitForms = map[string]form{
	"suffixed":     {fits: fitsSuffixed, read: readSuffixed, write: writeSuffixed},
	"iso_duration": {read: readISODuration, write: writeISODuration},
	"clock":        {read: readClock, write: writeClock},
}

var (
	suffixedPart = regexp.MustCompile(`^ ?(\d+(?:\.\d+)?) ?([^\d\s.,+-]+)`)
	isoDuration  = regexp.MustCompile(`^P(?:([\d.]+)Y)?(?:([\d.]+)M)?(?:([\d.]+)W)?(?:([\d.]+)D)?(?:T(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?)?$`)
	clockTime    = regexp.MustCompile(`^(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$`)
)

// calendar is the measure of months and years, whose base unit is the month.
const calendar = "calendar months"

// unit returns the one convention that a symbol stands for. Case matters only for single letters.
func (d *Dimension) unit(symbol string) (*Convention, error) {
	var found []*Convention
	for _, c := range d.conventions {
		is := func(s string) bool { return s == symbol || len(s) > 1 && strings.EqualFold(s, symbol) }
		if c.Numeric() && (is(c.Name()) || slices.ContainsFunc(c.spec.Symbols, is)) {
			found = append(found, c)
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("%q is no unit of %s", symbol, d.name)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%w: whether %s means %s or %s", ErrUndecided, symbol, found[0].Name(), found[1].Name())
}

func fitsSuffixed(c *Convention, text string) bool {
	if !c.spec.Exact {
		return c.Reads(text)
	}
	foreign := func(symbol string) bool { return !slices.Contains(c.spec.Symbols, strings.ToLower(symbol)) }
	symbols := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return c.Reads(text) && !slices.ContainsFunc(symbols, foreign)
}

func readSuffixed(text string, from End) (quantity, error) {
	rest, negative := strings.CutPrefix(text, "-")
	total := quantity{number: new(big.Rat)}
	for parts := 0; rest != "" || parts == 0; parts++ {
		m := suffixedPart.FindStringSubmatch(rest)
		if m == nil {
			return quantity{}, notIn(text, from.Convention)
		}
		rest = rest[len(m[0]):]
		if negative {
			m[1] = "-" + m[1]
		}
		unit, err := from.Convention.dimension.unit(m[2])
		if err != nil {
			return quantity{}, err
		}
		part, err := readNumber(m[1], End{Convention: unit, Currency: from.Currency})
		if err != nil {
			return quantity{}, err
		}
		if parts > 0 && part.measure != total.measure {
			return quantity{}, notIn(text, from.Convention)
		}
		total.number.Add(total.number, part.number)
		total.measure = part.measure
	}
	return total, nil
}

func writeSuffixed(q quantity, to End) (string, error) {
	c := to.Convention
	if len(c.spec.Symbols) == 0 {
		return "", fmt.Errorf("%w: which suffixes are accepted", ErrUndecided)
	}
	sizes := make([]*big.Rat, len(c.spec.Symbols))
	for i, symbol := range c.spec.Symbols {
		unit, err := c.dimension.unit(symbol)
		if err != nil {
			return "", err
		}
		sizes[i] = unit.scale
	}
	parts, err := split(q, sizes...)
	if err != nil {
		return "", err
	}
	return cmp.Or(spell(parts, c.spec.Symbols...), "0"+c.spec.Symbols[len(sizes)-1]), nil
}

// split shares q out among units of falling size. Only the last part has a fraction.
func split(q quantity, sizes ...*big.Rat) ([]string, error) {
	if q.measure != "" || q.number.Sign() < 0 {
		return nil, errors.New("only a fixed quantity that is not negative can be written so")
	}
	rest, parts := new(big.Rat).Set(q.number), make([]string, len(sizes))
	for i, size := range sizes {
		n := new(big.Rat).Quo(rest, size)
		if i < len(sizes)-1 {
			n.SetInt(new(big.Int).Quo(n.Num(), n.Denom()))
		}
		var err error
		if parts[i], err = decimal.Format(n); err != nil {
			return nil, err
		}
		rest.Sub(rest, n.Mul(n, size))
	}
	return parts, nil
}

func spell(parts []string, symbols ...string) string {
	var out strings.Builder
	for i, part := range parts {
		if part != "0" {
			out.WriteString(part + symbols[i])
		}
	}
	return out.String()
}

// sum adds up the parts that are present, each times its size.
func sum(parts []string, sizes ...int64) (*big.Rat, error) {
	total := new(big.Rat)
	for i, part := range parts {
		n, err := decimal.Parse(cmp.Or(part, "0"))
		if err != nil {
			return nil, err
		}
		total.Add(total, n.Mul(n, big.NewRat(sizes[i], 1)))
	}
	return total, nil
}

func readISODuration(text string, from End) (quantity, error) {
	m := isoDuration.FindStringSubmatch(text)
	if m == nil || strings.HasSuffix(text, "P") || strings.HasSuffix(text, "T") {
		return quantity{}, notIn(text, from.Convention)
	}
	months, errMonths := sum(m[1:3], 12, 1)
	seconds, errSeconds := sum(m[3:], 7*secondsPerDay, secondsPerDay, 3600, 60, 1)
	switch err := cmp.Or(errMonths, errSeconds); {
	case err != nil:
		return quantity{}, err
	case months.Sign() == 0:
		return quantity{number: seconds}, nil
	case seconds.Sign() == 0:
		return quantity{number: months, measure: calendar}, nil
	}
	return quantity{number: months, measure: "a mix of months and days"}, nil
}

func writeISODuration(q quantity, _ End) (string, error) {
	if q.measure == calendar {
		months, err := decimal.Format(q.number)
		return "P" + months + "M", err
	}
	if days, err := split(q, big.NewRat(secondsPerDay, 1)); err == nil && days[0] != "0" && decimal.Whole(days[0]) {
		return "P" + days[0] + "D", nil
	}
	parts, err := splitClock(q)
	return "PT" + cmp.Or(spell(parts, "H", "M", "S"), "0S"), err
}

func splitClock(q quantity) ([]string, error) {
	return split(q, big.NewRat(3600, 1), big.NewRat(60, 1), big.NewRat(1, 1))
}

func readClock(text string, from End) (quantity, error) {
	m := clockTime.FindStringSubmatch(text)
	if m == nil {
		return quantity{}, notIn(text, from.Convention)
	}
	seconds, err := sum(m[1:], 3600, 60, 1)
	return quantity{number: seconds}, err
}

func writeClock(q quantity, _ End) (string, error) {
	parts, err := splitClock(q)
	for i, part := range parts {
		if whole, _, _ := strings.Cut(part, "."); len(whole) == 1 {
			parts[i] = "0" + part
		}
	}
	return strings.Join(parts, ":"), err
}
