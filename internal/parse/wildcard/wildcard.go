// Package wildcard matches names against patterns in which * stands for any text.
package wildcard

import "strings"

// Match reports whether the pattern covers the whole name. No other character is special.
func Match(pattern, name string) bool {
	part, pattern, more := strings.Cut(pattern, "*")
	rest, ok := strings.CutPrefix(name, part)
	if !more {
		return name == part
	}
	for ok {
		if part, pattern, more = strings.Cut(pattern, "*"); !more {
			return strings.HasSuffix(rest, part)
		}
		_, rest, ok = strings.Cut(rest, part)
	}
	return false
}
