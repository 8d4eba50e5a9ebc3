package score

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/babel/internal/llm/trial"
)

var (
	// lastLine takes what follows "severity:", in any case and through Markdown's emphasis.
	lastLine  = regexp.MustCompile(`(?i)severity[*_"]*\s*[:=][*_\s]*(\S+)`)
	fieldsKey = regexp.MustCompile(`"fields"\s*:`)
)

// readSeverity takes the last severity that an answer gives, or the answer itself if it is a bare number.
func readSeverity(text string) (value float64, ok bool) {
	if found := lastLine.FindAllStringSubmatch(text, -1); found != nil {
		text = found[len(found)-1][1]
	}
	value, err := strconv.ParseFloat(strings.TrimRight(strings.TrimLeft(text, "*_`\" \t\r\n"), "*_`\"}., \t\r\n"), 64)
	return value, err == nil && 0 <= value && value <= 1
}

// readFields takes the last list of fields that an answer gives.
func readFields(text string) (names []string, ok bool) {
	found := fieldsKey.FindAllStringIndex(text, -1)
	if found == nil {
		return nil, false
	}
	if json.UnmarshalDecode(jsontext.NewDecoder(strings.NewReader(text[found[len(found)-1][1]:])), &names) != nil {
		return nil, false
	}
	for i, name := range names {
		names[i] = trial.FieldName(name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), true
}
