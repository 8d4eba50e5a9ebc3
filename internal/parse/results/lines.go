package results

import (
	"slices"
	"strings"

	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/lazy"
)

// maxLine is the longest line that is searched for values.
const maxLine = 2000

// lineReader turns lines into a list of records. A record ends at a blank line, a heading,
// a new item of a list, or a key that it already has.
type lineReader struct {
	values       *jsontree.Tree
	list, record jsontree.Node
	header       []string // of the table being read
}

var (
	bullet   = lazy.Regexp(`^(?:[-*+•]|\d+[.)]|#+|\[[A-Z x]+\]|[\x{2600}-\x{27BF}\x{1F300}-\x{1FAFF}]\x{FE0F}?)\s+`)
	location = lazy.Regexp(`^(\S*[./\\]\w+):(\d+)(?::(\d+))?(?:[:\s]+(.*))?$`)
	keyed    = lazy.Regexp(`^(\pL[\pL\d_ .()/%°\p{Sc}-]{0,40}?(?:, [\pL ]{1,20}\))?)(?::\s+|\s?=\s?)(\S.*)$`)
	nextKey  = lazy.Regexp(`(?:[,;|·]\s+| [-—–] |\s{2,}|\s\()\pL[\pL\d_ ]{0,24}: \S|[,;\s]\s*\pL[\pL\d_]*=\S`)
	inProse  = lazy.Regexp(`(?:(\pL[\pL_]+):? )?(\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?|\d+[-/.]\d+[-/.]\d+|\p{Sc}?-?\d[\d,]*(?:\.\d+)?(?: ?[%‰]| ?°?\pL+)?)`)
	emphasis = strings.NewReplacer("**", "", "`", "")
	pathWord = lazy.Regexp(`(?:^|[\s"'(])((?:[A-Za-z]:\\|file://|[\w.~-]*/)[^\s"')]*[\w/])`)
)

func (r *lineReader) read(line string) {
	if line = strings.TrimSpace(line); line == "" || len(line) > maxLine || strings.HasPrefix(line, "```") {
		r.record, r.header = jsontree.Node{}, nil
		return
	}
	if r.readRow(line) || looksLikeJSON(line) && r.readJSON(line) {
		return
	}
	marker := bullet().FindString(line)
	line = emphasis.Replace(line[len(marker):])
	pairs := keyed().MatchString(line) && !nextKey().MatchString(line)
	if marker != "" && (!pairs || !strings.ContainsAny(marker, "-*+•")) {
		r.record = jsontree.Node{}
	}
	if m := location().FindStringSubmatch(line); m != nil {
		r.record = jsontree.Node{}
		for i, key := range []string{"path", "line", "column", "message"} {
			r.add(key, m[i+1])
		}
		return
	}
	for line != "" {
		part := line
		if at := nextKey().FindStringIndex(line); at != nil {
			part = line[:at[0]]
		}
		r.readPart(part)
		line = strings.TrimLeft(line[max(len(part), 1):], ",;|·-—–( \t")
	}
}

func (r *lineReader) readJSON(line string) bool {
	if !parse(r.values, line) {
		return false
	}
	r.list, r.record = jsontree.Node{}, jsontree.Node{}
	return true
}

func (r *lineReader) readPart(part string) {
	key := ""
	if m := keyed().FindStringSubmatch(part); m != nil {
		key, part = m[1], m[2]
	}
	if strings.HasSuffix(part, ")") && !strings.Contains(part, "(") {
		part = part[:len(part)-1]
	}
	r.add(key, part)
	if _, _, single := Quantity(part); single || !strings.Contains(part, " ") {
		return
	}
	// A sentence: take its paths, and its numbers and dates, each under the word before it.
	for _, m := range pathWord().FindAllStringSubmatch(part, 8) {
		r.append("", m[1])
	}
	for _, m := range inProse().FindAllStringSubmatch(pathWord().ReplaceAllString(part, " "), 8) {
		if value := strings.TrimRight(m[2], ",."); m[1] == "" {
			r.append(key, value)
		} else {
			r.append(m[1], value)
		}
	}
}

// readRow reads a line of a table parted by bars, tabs or commas. Its first line is the header.
func (r *lineReader) readRow(line string) bool {
	var cells []string
	switch {
	case strings.HasPrefix(line, "|"):
		cells = strings.Split(strings.Trim(line, "|"), "|")
	case strings.Contains(line, "\t"):
		cells = strings.Split(line, "\t")
	case !strings.Contains(line, ", ") && !strings.Contains(line, ": "):
		cells = strings.Split(line, ",")
	}
	for i := range cells {
		cells[i] = strings.Trim(cells[i], " *`")
	}
	switch {
	case len(cells) < 2 || r.header == nil && slices.ContainsFunc(cells, notName):
		r.header = nil
		return false
	case r.header == nil:
		r.header = cells
	case len(cells) == 2 && strings.EqualFold(r.header[1], "value"):
		r.add(cells[0], cells[1])
	case len(cells) == len(r.header) && strings.Trim(cells[0], "-:") != "":
		r.record = jsontree.Node{}
		for i, cell := range cells {
			r.add(r.header[i], cell)
		}
	}
	return true
}

func notName(cell string) bool { return !keyed().MatchString(cell + ": 0") }

func (r *lineReader) add(key, value string) {
	// Keys that come again start the next record; so do bare lines, once there are many.
	if key != "" && r.record.Get(key).Valid() || r.record.Len() > 64 {
		r.record = jsontree.Node{}
	}
	r.append(key, value)
}

func (r *lineReader) append(key, value string) {
	if value = strings.Trim(value, `"' `); value == "" {
		return
	}
	if !r.list.Valid() {
		r.list = r.values.Add(jsontree.Node{}, "", jsontree.Array, "")
	}
	if !r.record.Valid() {
		r.record = r.values.Add(r.list, "", jsontree.Object, "")
	}
	kind := jsontree.String
	if decimal.Is(value) {
		kind = jsontree.Number
	}
	r.values.Add(r.record, key, kind, value)
}
