// Package pathname reads the paths of any system as text, whichever system bulla runs on.
package pathname

import (
	"regexp"
	"slices"
	"strings"
)

var absolute = regexp.MustCompile(`^(?:/|\\\\|[A-Za-z]:[/\\])`)

// IsAbsolute reports whether a path starts at a root, a drive or a share.
func IsAbsolute(path string) bool { return absolute.MatchString(path) }

// Steps splits a path at either kind of slash.
func Steps(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
}

// Under returns what follows folder in path, with its leading slash, if path lies in it and never steps up.
func Under(path, folder string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, strings.TrimRight(folder, `/\`))
	wholeStep := rest == "" || rest[0] == '/' || rest[0] == '\\'
	return rest, ok && wholeStep && !slices.Contains(Steps(rest), "..")
}
