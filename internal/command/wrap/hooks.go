package wrap

import (
	"regexp"
	"slices"
	"strings"
)

// The matcher of a hook is a regular expression, where other rules have names or globs.

// nameList matches a matcher that is a list of exact names, and no regular expression.
var nameList = regexp.MustCompile(`^[\w ,|-]*$`)

// alternatives splits a matcher at each |, unless it has groups, and a list of names at commas too.
func alternatives(matcher string) []string {
	if nameList.MatchString(matcher) {
		return strings.FieldsFunc(matcher, func(r rune) bool { return strings.ContainsRune(" ,|", r) })
	}
	if strings.Contains(matcher, "(") {
		return []string{matcher}
	}
	parts := strings.Split(matcher, "|")
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(strings.TrimPrefix(part, "^"), "$")
	}
	return parts
}

// serverParts returns what a matcher has in each place where a server's name would stand.
func (r rule) serverParts() []string {
	parts := strings.Split(r.text, r.before)[1:]
	for i, part := range parts {
		parts[i], _, _ = strings.Cut(part, r.between)
	}
	return parts
}

// spellsItsServer reports whether a matcher has no group, and no pattern for the server's name.
func (r rule) spellsItsServer() bool {
	return !strings.Contains(r.text, "(") && !slices.ContainsFunc(r.serverParts(), func(part string) bool { return part != regexp.QuoteMeta(part) })
}

// losesServer reports whether a matcher that does not spell its server picks this one, and will
// not once the entry's name stands before it.
func (r rule) losesServer(entry, server string) bool {
	name := r.spell(server)
	return !strings.Contains(r.text, entry+r.between) && slices.ContainsFunc(r.serverParts(), func(part string) bool {
		pattern, err := regexp.Compile("^(?:" + part + ")$")
		if err != nil { // it is cut within a group
			return strings.Contains(r.text, name)
		}
		return (pattern.MatchString(name) || strings.Contains(part, name)) && !pattern.MatchString(entry+r.between+name)
	})
}
