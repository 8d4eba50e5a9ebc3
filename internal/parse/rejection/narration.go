package rejection

import (
	"slices"
	"strings"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/lazy"
	"bulla/internal/parse/phrase"
)

// maxWord is the length of the longest value that may be one word.
const maxWord = 40

var (
	// event matches what could tell of a step: a verb in the past, a step's verdict, or the id of a record.
	event = lazy.Regexp(`(?i)[\pL\d-]{2,}ed\b|\b(paid|ran|made|built|sold|bought|took|began|kept|ok|success|warning|step \d+)\b|['"]id['"]`)
	// choices matches a list of the values that a field takes, which may be any words.
	choices = lazy.Regexp(`(?i)(one of|(allowed|valid|supported|accepted) (values|options)|(should be|expected) ['"])[^.;\n]*|"ok"\s*:\s*false|"success"\s*:\s*false`)
	// afterKey matches what follows a word that is used as a name, or quoted.
	afterKey = lazy.Regexp(`^(["'\x60:=\]\n]|\.\w| (must|should|is|has|cannot|needs?)\b|$)`)

	// refusing are the events that only describe a refusal. Any other counts, so a word that is
	// missing here costs a retry, and never does a thing twice.
	refusing = strings.Fields(`expected unexpected received required needed need allowed disallowed permitted supported unsupported
		provided specified supplied passed requested failed occurred encountered detected raised rejected refused denied malformed
		unrecognized unrecognised undefined defined encoded formatted separated delimited qualified nested named`)
)

// narrates reports whether an error tells of anything but the refusal. What a validator says is all
// refusal. The call's own keys and values count only where they are not quoted or used as names.
func narrates(text string, arguments jsontree.Node) bool {
	own := map[string]bool{}
	visit(arguments, func(n jsontree.Node) {
		if own[phrase.Fold(n.Key())] = true; n.Kind() == jsontree.String && len(n.Raw()) <= maxWord {
			own[phrase.Fold(n.Text())] = true
		}
	})
	if at := validation().FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	text = notDone().ReplaceAllString(choices().ReplaceAllString(text, " "), " ")
	return slices.ContainsFunc(event().FindAllStringIndex(text, -1), func(at []int) bool {
		sign := strings.ToLower(text[at[0]:at[1]])
		cited := own[phrase.Fold(sign)] && afterKey().MatchString(text[at[1]:])
		return !cited && !slices.Contains(refusing, sign[strings.LastIndex(sign, "-")+1:])
	})
}
