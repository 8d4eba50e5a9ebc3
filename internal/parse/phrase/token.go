// Package phrase splits descriptions and names into tokens, and finds the phrases of a vocabulary in them.
package phrase

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is the sort of a token.
type Kind uint8

// The kinds of token.
const (
	Word    Kind = iota // letters, or a symbol such as % or °
	Number              // digits, or a small number spelled out
	Literal             // a path, address, date, date layout or offset from UTC, kept whole
)

// Token is one word of a text.
type Token struct {
	Text     string // in lower case; a Number is in digits, without separators
	Source   string // the run of non-blanks that it came from, less the punctuation around it
	Kind     Kind
	Before   rune // the last punctuation mark since the previous token, or 0
	Quoted   bool
	Bracket  bool // inside parentheses
	Clause   int
	Sentence int
}

const symbols = "%‰$€£¥₹°=/×<>"

var spelled = map[string]string{
	"zero": "0", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5",
	"six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
	"twelve": "12", "fifteen": "15", "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50", "sixty": "60",
	"seventy": "70", "eighty": "80", "ninety": "90", "hundred": "100",
}

var (
	literal = regexp.MustCompile(`://|\\|^[~.]?/\w|\w/.*\.[A-Za-z]|^\d+[-/.]\d+[-/.]\d+|^\d\d?:\d\d|(?i:yy|^hh:?m|^(?:utc|gmt)[-+−]\d)`)
	number  = regexp.MustCompile(`^(?:[1-9]\d{0,2}(?:,\d{3})+\b|\d+)(?:\.\d+)?`)
	clock   = regexp.MustCompile(`^(?i:hh|\d\d:\d\d)`)

	spacedOffset = regexp.MustCompile(`(UTC|GMT)(?: ?(\+) ?| ([-−]))(\d)`)
	placeholder  = regexp.MustCompile(`<(\w+)>`)
	shorthand    = strings.NewReplacer("->", " = ", "=>", " = ", "→", " = ", "file: UR", "file:// UR",
		"+%s", "unix seconds", " * 1", " times 1", "1e3", "1000", "1e6", "1000000", "1e9", "1000000000")
	// Date layouts in the manner of strftime are respelled as YYYY-MM-DD is.
	coded   = regexp.MustCompile(`^%[YmdH][-/.:]?%[YmdbM]`)
	letters = strings.NewReplacer("%Y", "YYYY", "%m", "MM", "%b", "MMM", "%d", "DD", "%H", "HH", "%M", "MM", "%S", "SS")
)

type splitter struct {
	tokens []Token
	next   Token // what the next token inherits
	depth  int
}

// Prose splits a description.
func Prose(text string) []Token {
	var s splitter
	if strings.Contains(text, "UTC") || strings.Contains(text, "GMT") {
		text = spacedOffset.ReplaceAllString(text, "$1$2$3$4")
	}
	for line := range strings.Lines(placeholder.ReplaceAllString(shorthand.Replace(text), "$1")) {
		for chunk := range strings.FieldsSeq(line) {
			s.chunk(chunk)
		}
		s.punctuate(';')
	}
	return s.tokens
}

func (s *splitter) chunk(chunk string) {
	body := strings.TrimLeft(chunk, "([{\"'`“‘*")
	core := strings.TrimRight(body, ")]}\"'`”’*.,;:!?")
	lead, trail := chunk[:len(chunk)-len(body)], body[len(core):]
	if stem, ok := strings.CutSuffix(core, "(s"); ok && strings.HasPrefix(trail, ")") {
		core, trail = stem, trail[1:]
	}
	if coded.MatchString(core) {
		core = letters.Replace(core)
	}
	for _, r := range lead {
		s.punctuate(r)
	}
	s.next.Source, s.next.Quoted = core, strings.ContainsAny(lead, "\"'`“‘")
	lower := strings.ToLower(core)
	switch {
	case lower == "e.g" || lower == "i.e":
		s.emit(strings.ReplaceAll(lower, ".", ""), Word)
		trail = ""
	case lower == "-" || lower == "–" || lower == "—":
		s.punctuate('-')
		s.next.Clause++
	case strings.HasPrefix(lower, "file:"):
		s.emit("file", Word)
		s.emit("uri", Word)
	case !isLetters(lower) && literal.MatchString(core) || strings.HasPrefix(lower, "yyyy") || strings.HasSuffix(lower, "yyyy"):
		s.literal(lower, core)
	default:
		s.words(strings.ReplaceAll(strings.ReplaceAll(lower, "’", "'"), "n't", " not"))
	}
	for _, r := range trail {
		s.punctuate(r)
	}
}

// literal emits a whole chunk, joining a time of day to the date before it.
func (s *splitter) literal(lower, core string) {
	if n := len(s.tokens); n > 0 && s.tokens[n-1].Kind == Literal && s.next.Before == 0 && clock.MatchString(core) {
		s.tokens[n-1].Text += " " + lower
		s.tokens[n-1].Source += " " + core
		return
	}
	s.emit(lower, Literal)
}

func (s *splitter) words(text string) {
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		sign := ""
		if (r == '-' || r == '−') && (at == 0 || strings.ContainsRune("([,.", rune(text[at-1]))) && number.MatchString(text[at+size:]) {
			sign, at, r = "-", at+size, '0'
		}
		switch {
		case r >= '0' && r <= '9':
			digits := number.FindString(text[at:])
			s.emit(sign+strings.ReplaceAll(digits, ",", ""), Number)
			size = len(digits)
		case unicode.IsLetter(r):
			size = len(text[at:]) - len(strings.TrimLeftFunc(text[at:], unicode.IsLetter))
			s.emit(text[at:at+size], Word)
		case strings.ContainsRune(symbols, r):
			s.emit(string(r), Word)
		case strings.ContainsRune(".-–_'", r):
			s.next.Before = '-' // within a chunk these join, and end no clause
		default:
			s.punctuate(r)
		}
		at += size
	}
}

func (s *splitter) punctuate(r rune) {
	switch r {
	case '.', ';', '!', '?':
		s.next.Sentence++
	case '(':
		s.depth++
	case ')':
		s.depth = max(s.depth-1, 0)
	case ',', ':', '—':
	case '-', '[':
		s.next.Before = r
		return
	default:
		return
	}
	s.next.Before = r
	s.next.Clause++
}

func (s *splitter) emit(text string, kind Kind) {
	if n := len(s.tokens); n > 0 && (s.tokens[n-1].Kind == Number || s.tokens[n-1].Text == "a") && s.tokens[n-1].Clause == s.next.Clause {
		if whole := compound(s.tokens[n-1].Text, text); whole != "" {
			s.tokens[n-1].Text, s.tokens[n-1].Kind, s.next.Before = whole, Number, 0
			return
		}
	}
	if digits, ok := spelled[text]; ok {
		text, kind = digits, Number
	}
	if text == "but" || text == "while" || text == "whereas" {
		s.next.Clause++
	}
	t := s.next
	t.Text, t.Kind, t.Bracket = text, kind, s.depth > 0
	s.tokens = append(s.tokens, t)
	s.next.Before = 0
}

var magnitudes = map[string]string{"hundred": "00", "thousand": "000", "million": "000000"}

// compound returns the number that a word makes of the one before it, as in "one hundred" and "twenty-five", or "".
func compound(before, word string) string {
	if zeros := magnitudes[word]; zeros != "" && !strings.Contains(before, ".") {
		return strings.Replace(before, "a", "1", 1) + zeros
	}
	if unit := spelled[word]; len(unit) == 1 && unit != "0" && len(before) == 2 && before[0] > '1' && before[1] == '0' {
		return before[:1] + unit
	}
	return ""
}

// Name splits a field's name at its separators and at its changes of case.
func Name(name string) []Token {
	var s splitter
	s.words(Spaced(name))
	return s.tokens
}

// Spaced returns the words of a name in lower case, parted by spaces.
func Spaced(name string) string {
	var spaced strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && startsWord(runes, i) {
			spaced.WriteByte(' ')
		}
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(symbols, r) {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return spaced.String()
}

// startsWord reports whether the capital at i begins a word: the M of timeoutMs and the P of URLPath,
// but not the D of IDs.
func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i-1]) {
		return true
	}
	return i+2 < len(runes) && unicode.IsLower(runes[i+1]) && unicode.IsLower(runes[i+2]) ||
		i+2 == len(runes) && unicode.IsLower(runes[i+1]) && runes[i+1] != 's'
}

// Fold reduces a name to its letters and digits in lower case, so that spellings of it compare equal.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func isLetters(text string) bool { return strings.TrimLeftFunc(text, unicode.IsLetter) == "" }
