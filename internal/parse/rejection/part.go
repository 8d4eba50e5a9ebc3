package rejection

import (
	"strings"

	"bulla/internal/parse/lazy"
	"bulla/internal/parse/schema"
)

// Part is what an error says in one breath, which is usually about one argument.
type Part struct {
	Types    schema.Types // the JSON type that it asks for, or 0
	Members  []string     // the values that it lists as the only ones
	Absolute bool         // it asks for an absolute path
	Wanted   string       // its words for what it asks for, such as "in milliseconds"

	text string
}

const demand = `(?:(?:must|should|needs? to|ha(?:s|ve) to|expected to) be|expect(?:ed|s)\W{0,3}|requires|is not(?: of type)?)`

var (
	wantsType = lazy.Regexp(`(?i)` + demand + ` ?(?:an? )?(?:valid )?(?:of type )?(?:JSON )?["']?` +
		`(array|list|sequence|object|dict|dictionary|map|string|str|number|float|integer|int|boolean|bool)\b(?:["']?\s*(or\b|\||,\s*["']?(?:array|list|object|string|number|integer|boolean)\b))?`)
	wantsMember   = lazy.Regexp(`(?i)(?:one of|(?:allowed|valid|supported|accepted) (?:values|options)(?: are|:)|Input should be (['"]))[: ]*([^\n]*?)(?:\. |\.?$|\n| \[type|,? (?:but )?(?:got|received)\b)`)
	member        = lazy.Regexp(`[\pL\d][\pL\d_ ./+-]*`)
	lastSeparator = strings.NewReplacer(" or ", ",", " and ", ",")
	wantsAbsolute = lazy.Regexp(`(?i)(?:` + demand + `|needs?|provide|use|pass|only|not) (?:(?:an?|the|full|valid|accepts?) )*absolute\b( UR[LI]| value)?|` +
		`absolute (?:\w+ )?paths? (?:is |are )?(?:needed|required|expected)|relative paths? (?:is |are )?not (?:allowed|supported|accepted)`)
	wants = lazy.Regexp(`(?i)(?:(?:must|should|needs? to|ha(?:s|ve) to) be|\bexpect(?:ed|s):?|\buse) ([^\n]+?)(?:\. |\.?$|\n|[,(]? ?\b(?:but|got|received|instead)\b)`)
)

var typeWords = map[string]string{
	"list": "array", "sequence": "array", "dict": "object", "dictionary": "object", "map": "object",
	"str": "string", "float": "number", "int": "integer", "bool": "boolean",
}

// AsksNothing reports whether the part says nothing of what a value should be.
func (p *Part) AsksNothing() bool { return p.Types == 0 && p.Members == nil && p.Wanted == "" }

func readPart(text string) *Part {
	part := &Part{text: text}
	// One that asks for several types is about several arguments, or leaves a choice.
	if all := wantsType().FindAllStringSubmatch(text, -1); agree(all) {
		part.Types = typeNamed(all[0][1])
	}
	if m := wantsMember().FindStringSubmatch(text); m != nil {
		for _, name := range member().FindAllString(lastSeparator.Replace(m[2]), -1) {
			part.Members = append(part.Members, strings.TrimSpace(name))
		}
	}
	if m := wantsAbsolute().FindStringSubmatch(text); m != nil {
		part.Absolute = m[1] == ""
	}
	if m := wants().FindStringSubmatch(text); m != nil {
		part.Wanted = m[1]
	}
	return part
}

func agree(matches [][]string) bool {
	for _, m := range matches {
		if m[2] != "" || typeNamed(m[1]) != typeNamed(matches[0][1]) {
			return false
		}
	}
	return len(matches) > 0
}

func typeNamed(word string) schema.Types {
	word = strings.ToLower(word)
	return schema.TypeNamed(word) | schema.TypeNamed(typeWords[word])
}
