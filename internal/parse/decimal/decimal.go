// Package decimal reads and writes decimal numbers exactly.
package decimal

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// The limits on a number that is read. They keep the arithmetic small whatever is sent.
const (
	maxLength   = 100
	maxExponent = 400
)

// errInexact is returned for a number that no finite decimal spells.
var errInexact = errors.New("the result has no exact decimal form")

// Is reports whether text is a decimal number, with an optional sign, fraction and exponent.
func Is(text string) bool {
	rest, ok := cutDigits(strings.TrimPrefix(text, "-"))
	if fraction, has := strings.CutPrefix(rest, "."); ok && has {
		rest, ok = cutDigits(fraction)
	}
	if ok && rest != "" && (rest[0] == 'e' || rest[0] == 'E') {
		rest = rest[1:]
		if rest != "" && (rest[0] == '+' || rest[0] == '-') {
			rest = rest[1:]
		}
		rest, ok = cutDigits(rest)
	}
	return ok && rest == ""
}

func cutDigits(text string) (rest string, found bool) {
	n := 0
	for n < len(text) && text[n] >= '0' && text[n] <= '9' {
		n++
	}
	return text[n:], n > 0
}

// Parse reads a decimal number.
func Parse(text string) (*big.Rat, error) {
	if !Is(text) {
		return nil, fmt.Errorf("%.40q is not a number", text)
	}
	if len(text) > maxLength {
		return nil, fmt.Errorf("a number may have at most %d characters", maxLength)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return new(big.Rat).SetInt64(n), nil
	}
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		if e, err := strconv.Atoi(text[at+1:]); err != nil || e > maxExponent || e < -maxExponent {
			return nil, fmt.Errorf("an exponent may be at most %d", maxExponent)
		}
	}
	n, _ := new(big.Rat).SetString(text)
	return n, nil
}

// Fraction reads two decimal numbers, and divides the first by the second unless that is 0.
func Fraction(top, bottom string) (*big.Rat, bool) {
	n, errTop := Parse(top)
	d, errBottom := Parse(bottom)
	if errTop != nil || errBottom != nil || d.Sign() == 0 {
		return nil, false
	}
	return n.Quo(n, d), true
}

// Format writes n with no more digits than it needs.
func Format(n *big.Rat) (string, error) {
	if n.IsInt() && n.Num().IsInt64() {
		return strconv.FormatInt(n.Num().Int64(), 10), nil
	}
	places, exact := n.FloatPrec()
	if !exact {
		return "", errInexact
	}
	return n.FloatString(places), nil
}

// Shift returns text times ten to a power, as Format writes it. It takes no exponent, and no number past the limits.
func Shift(text string, power int) (string, bool) {
	if !Is(text) || len(text) > maxLength || strings.ContainsAny(text, "eE") {
		return "", false
	}
	unsigned, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(unsigned, ".")
	zeros := strings.Repeat("0", max(power, -power))
	digits, point := zeros+whole+fraction+zeros, len(zeros)+len(whole)+power
	moved := cmp.Or(strings.TrimLeft(digits[:point], "0"), "0")
	if fraction = strings.TrimRight(digits[point:], "0"); fraction != "" {
		moved += "." + fraction
	}
	if negative && moved != "0" {
		moved = "-" + moved
	}
	return moved, true
}

// Canonical returns the one spelling of a number, or text itself if it is none.
// A string of digits with a leading zero is a code, not a number.
func Canonical(text string) string {
	if !Is(text) || !strings.ContainsAny(text, ".eE") {
		return text
	}
	if !strings.ContainsAny(text, "eE") {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	n, err := Parse(text)
	if err != nil {
		return text
	}
	canonical, _ := Format(n) // a decimal is always exact
	return canonical
}

// Whole reports whether the number text has no fraction.
func Whole(text string) bool { return !strings.Contains(Canonical(text), ".") }
