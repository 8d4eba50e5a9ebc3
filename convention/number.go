package convention

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/bojanz/currency"

	"bulla/internal/parse/decimal"
)

const maxPlaces = 30

var numberForms = map[string]form{
	"":         {fits: isNumber, read: readNumber, write: writeNumber},
	"places":   {fits: hasPlaces, read: readNumber, write: writePlaces},
	"unscaled": {fits: isNumber, read: readNumber, write: writeNumber},
}

// convertUnscaled handles a scale that has no size, such as "imperial" or a score with no upper bound.
func convertUnscaled(text string, from, to *Convention) (string, error) {
	switch {
	case from == to:
		return text, nil
	case from.spec.Form == to.spec.Form:
		return "", errors.New("neither names an exact unit")
	}
	return "", fmt.Errorf("%w: the exact scale", ErrUndecided)
}

func (c *Convention) readNumbers() (err error) {
	parse := func(text string) *big.Rat {
		if text == "" {
			return nil
		}
		top, bottom, _ := strings.Cut(text, "/")
		n, ok := decimal.Fraction(top, cmp.Or(bottom, "1"))
		if !ok {
			err = fmt.Errorf("%q is not a number or a fraction", text)
		}
		return n
	}
	c.scale, c.offset, c.least = parse(cmp.Or(c.spec.Scale, "1")), parse(cmp.Or(c.spec.Offset, "0")), parse(c.spec.Least)
	for _, end := range c.spec.Window {
		c.window = append(c.window, parse(cmp.Or(end, "0")))
	}
	switch {
	case err != nil:
		return err
	case c.scale.Sign() == 0:
		return errors.New("the scale is zero")
	case c.window != nil && len(c.window) != 2:
		return errors.New("a window has two ends")
	}
	return nil
}

func isNumber(_ *Convention, text string) bool { return decimal.Is(text) }

func (c *Convention) inWindow(text string) bool {
	if c.window == nil || !decimal.Is(text) {
		return false
	}
	n, err := decimal.Parse(text)
	return err == nil && n.Cmp(c.window[0]) >= 0 && n.Cmp(c.window[1]) < 0
}

// Affine returns the map between two numeric conventions: to = scale*from + offset.
// A minor unit of money counts as a hundredth, as it is in most currencies.
func (d *Dimension) Affine(from, to string) (scale, offset *big.Rat, err error) {
	a, errFrom := d.Convention(from)
	b, errTo := d.Convention(to)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return nil, nil, err
	}
	affine := func(c *Convention) bool { return c.Numeric() && c.spec.Form != "unscaled" || c.spec.Form == "places" }
	if !affine(a) || !affine(b) || a.Measure() != b.Measure() {
		return nil, nil, fmt.Errorf("no affine map leads from %s to %s", from, to)
	}
	scaleA, _ := End{Convention: a, Currency: "USD"}.scale() // it fails only without a currency
	scaleB, _ := End{Convention: b, Currency: "USD"}.scale()
	offset = new(big.Rat).Sub(a.offset, b.offset)
	return new(big.Rat).Quo(scaleA, scaleB), offset.Quo(offset, scaleB), nil
}

func convertNumber(text string, from, to End) (string, error) {
	if from.Currency != "" && to.Currency != "" && from.Currency != to.Currency {
		return "", fmt.Errorf("%s cannot become %s without an exchange rate", from.Currency, to.Currency)
	}
	shareCurrency(&from, &to)
	if a, b := from.Convention.spec, to.Convention.spec; a.Minor && b.Minor && from.Currency == "" {
		from.Currency, to.Currency = "USD", "USD" // minor units of one currency are the same, whichever it is
	}
	if moved, ok := movePoint(text, from, to); ok {
		return moved, nil
	}
	q, err := readNumber(text, from)
	if err != nil {
		return "", err
	}
	return writeNumber(q, to)
}

// movePoint converts between units that differ by a power of ten, as most do, without the cost of rationals.
// It leaves every other case, and every error, to them.
func movePoint(text string, from, to End) (string, bool) {
	a, okFrom := from.tens()
	b, okTo := to.tens()
	if !okFrom || !okTo || from.Convention.Measure() != to.Convention.Measure() {
		return "", false
	}
	moved, ok := decimal.Shift(text, a-b)
	return moved, ok && (!to.Convention.spec.Whole || !strings.Contains(moved, "."))
}

// tens returns the power of ten that a unit is, if there is no more to it.
func (e End) tens() (int, bool) {
	c := e.Convention
	scale, err := e.scale()
	if err != nil || c.offset.Sign() != 0 || c.least != nil || c.spec.Places > 0 || !scale.Num().IsInt64() || !scale.Denom().IsInt64() {
		return 0, false
	}
	top, bottom, power := scale.Num().Int64(), scale.Denom().Int64(), 0
	for ; top%10 == 0; top /= 10 {
		power++
	}
	for ; bottom%10 == 0; bottom /= 10 {
		power--
	}
	return power, top == 1 && bottom == 1
}

// CheckCurrency returns an error if code is neither empty nor an ISO 4217 code.
func CheckCurrency(code string) error {
	if !currency.IsValid(code) {
		return fmt.Errorf("%.20q is not an ISO 4217 currency code", code)
	}
	return nil
}

func shareCurrency(from, to *End) {
	from.Currency = cmp.Or(from.Currency, to.Currency)
	to.Currency = cmp.Or(to.Currency, from.Currency)
}

func (e End) scale() (*big.Rat, error) {
	spec := e.Convention.spec
	if !spec.Minor {
		return e.Convention.scale, nil
	}
	digits, known := spec.Digits[e.Currency]
	if iso, ok := currency.GetDigits(e.Currency); ok && !known {
		digits, known = int(iso), true
	}
	switch {
	case known:
		return new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(digits)), nil)), nil
	case spec.Scale == "":
		return nil, fmt.Errorf("%w: the currency, which sets the size of its minor unit", ErrUndecided)
	}
	return e.Convention.scale, nil
}

func readNumber(text string, from End) (quantity, error) {
	c := from.Convention
	n, err := decimal.Parse(text)
	if err != nil {
		return quantity{}, err
	}
	scale, err := from.scale()
	if err != nil {
		return quantity{}, err
	}
	if err := c.inRange(n); err != nil {
		return quantity{}, err
	}
	if n.Mul(n, scale); c.offset.Sign() != 0 {
		n.Add(n, c.offset)
	}
	return quantity{number: n, measure: c.Measure()}, nil
}

func writeNumber(q quantity, to End) (string, error) {
	c := to.Convention
	if q.measure != c.Measure() {
		return "", fmt.Errorf("%s cannot be given in %s", cmp.Or(q.measure, "the value"), c.Name())
	}
	scale, err := to.scale()
	if err != nil {
		return "", err
	}
	n := q.number
	if c.offset.Sign() != 0 {
		n = new(big.Rat).Sub(n, c.offset)
	}
	if n = new(big.Rat).Quo(n, scale); c.spec.Whole && !n.IsInt() {
		return "", fmt.Errorf("it is not a whole number of %s", c.Name())
	}
	if err := c.inRange(n); err != nil {
		return "", err
	}
	if c.spec.Places > 0 {
		if needed, exact := n.FloatPrec(); exact && needed < c.spec.Places {
			return n.FloatString(min(c.spec.Places, maxPlaces)), nil
		}
	}
	return decimal.Format(n)
}

func (c *Convention) inRange(n *big.Rat) error {
	if c.least != nil && n.Cmp(c.least) < 0 {
		return fmt.Errorf("%s starts at %s", c.Name(), c.spec.Least)
	}
	return nil
}

// coinRange makes the scale worst..best, such as 0..100 or 5..1.
func coinRange(name string) (Spec, bool) {
	first, last, _ := strings.Cut(name, "..")
	worst, errWorst := decimal.Parse(first)
	best, errBest := decimal.Parse(last)
	if errWorst != nil || errBest != nil || worst.Cmp(best) == 0 {
		return Spec{}, false
	}
	scale := new(big.Rat).Inv(new(big.Rat).Sub(best, worst))
	offset := new(big.Rat).Mul(scale, worst)
	return Spec{Name: name, Scale: scale.String(), Offset: offset.Neg(offset).String()}, true
}

// coinPlaces makes a number of decimal places, such as 2dp.
func coinPlaces(name string) (Spec, bool) {
	digits, ok := strings.CutSuffix(name, "dp")
	n, err := strconv.Atoi(digits)
	return Spec{Name: name, Form: "places"}, ok && err == nil && n >= 0 && n <= maxPlaces
}

// places is 0 for a convention that is not named by its places, such as integer.
func (c *Convention) places() int {
	n, _ := strconv.Atoi(strings.TrimSuffix(c.Name(), "dp"))
	return n
}

func hasPlaces(c *Convention, text string) bool {
	_, fraction, _ := strings.Cut(text, ".")
	return decimal.Is(text) && !strings.ContainsAny(text, "eE") && len(fraction) == c.places()
}

func writePlaces(q quantity, to End) (string, error) {
	places := to.Convention.places()
	if needed, exact := q.number.FloatPrec(); !exact || needed > places {
		return "", fmt.Errorf("it does not fit in %d decimal places", places)
	}
	return q.number.FloatString(places), nil
}
