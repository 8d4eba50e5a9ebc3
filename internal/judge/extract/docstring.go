package extract

import (
	"regexp"
	"strings"

	"bulla/internal/judge/pack"
)

// entryHead begins an entry in the styles of docstring that servers use as tool descriptions:
// "amount: ...", "amount (float): ...", "- `amount` - ...", ":param amount: ..." and "amount : float".
var entryHead = regexp.MustCompile("^\\s*(?:[-*•]\\s+|:param\\s+(?:\\w+\\s+)?|@param\\s+(?:\\{[^}]*\\}\\s+)?)?[`*]*([A-Za-z_][\\w.]*)[`*]*(?:\\s*\\([^)]*\\))?(?:\\s*:|\\s+[-–—])(?:\\s+(.*))?$")

// docstring is a tool's description, with what it says of single fields taken out.
type docstring struct {
	rest               string
	arguments, results map[string]string
}

// splitDocstring takes out the entries for the given arguments, and those under a heading of results.
func splitDocstring(text string, isArgument func(name string) bool) docstring {
	d := docstring{arguments: map[string]string{}, results: map[string]string{}}
	var rest strings.Builder
	var entries map[string]string // nil between entries
	name, indent, inResults := "", 0, false
	for line := range strings.Lines(text[:min(len(text), pack.MaxProse)]) {
		line = strings.TrimRight(line, " \t\r\n")
		depth := len(line) - len(strings.TrimLeft(line, " \t"))
		if entries != nil && depth > indent {
			entries[name] += " " + line[depth:]
			continue
		}
		entries = nil
		switch heading := strings.ToLower(strings.Trim(line, " \t:#*")); heading {
		case "returns", "result", "output", "response":
			inResults = true
		case "args", "arguments", "parameters", "params":
			inResults = false
		}
		if m := entryHead.FindStringSubmatch(line); m != nil && inResults && m[2] != "" {
			entries, name, indent = d.results, m[1], depth
			entries[name] = m[2]
		} else if m != nil && isArgument(m[1]) {
			entries, name, indent = d.arguments, m[1], depth
			entries[name] = m[2]
		} else {
			rest.WriteString(line + "\n")
		}
	}
	d.rest = rest.String()
	return d
}

func (d docstring) entry(name string, result bool) string {
	if result {
		return d.results[name]
	}
	return d.arguments[name]
}
