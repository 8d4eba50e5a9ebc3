package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlDocument is parsed again after each change. A table may be spread over sections, dotted keys
// and braces, so it is known only by the items whose paths start with its own.
type tomlDocument struct {
	bom, text string
	items     []item
	err       error
}

// item is the header of a section, or a key with its value.
type item struct {
	span
	path     []string
	keys     []span // where the last few keys of path are written
	value    span   // empty for a header
	elements []span // of a list
	braces   bool   // its value is an inline table
	inline   bool   // it stands in one
}

func (it item) isHeader() bool { return it.value == span{} }

// base returns the path of the section or inline table that the item stands in.
func (it item) base() []string { return it.path[:len(it.path)-len(it.keys)] }

func within(path, table []string) bool {
	return len(path) >= len(table) && slices.Equal(path[:len(table)], table)
}

func openTOML(path, text string) (Document, error) {
	d := new(tomlDocument)
	body := strings.TrimPrefix(text, "\ufeff")
	d.bom = text[:len(text)-len(body)]
	if d.read(body); d.err != nil {
		return nil, fmt.Errorf("%s: this client's config is TOML in UTF-8, and this is not", path)
	}
	return d, nil
}

func (d *tomlDocument) read(text string) {
	d.text, d.items = text, nil
	var p unstable.Parser
	p.Reset([]byte(text))
	for section := []string(nil); p.NextExpression(); {
		if e := p.Expression(); e.Kind == unstable.KeyValue {
			d.addPair(section, e, false)
		} else {
			section = d.addHeader(e)
		}
	}
	d.err = p.Error()
}

func spanOf(n *unstable.Node) span { return span{int(n.Raw.Offset), int(n.Raw.Offset + n.Raw.Length)} }

func newItem(base []string, n *unstable.Node) item {
	it := item{path: slices.Clone(base)}
	for keys := n.Key(); keys.Next(); {
		it.path, it.keys = append(it.path, string(keys.Node().Data)), append(it.keys, spanOf(keys.Node()))
	}
	return it
}

// afterKeys returns where the text goes on after the item's keys, spaces, and any of marks.
func (d *tomlDocument) afterKeys(it item, marks string) int {
	return len(d.text) - len(strings.TrimLeft(d.text[it.keys[len(it.keys)-1].end:], " \t"+marks))
}

func (d *tomlDocument) addHeader(n *unstable.Node) []string {
	it := newItem(nil, n)
	it.start = len(strings.TrimRight(d.text[:it.keys[0].start], " \t")) - 1
	it.end = d.afterKeys(it, "") + 1
	if n.Kind == unstable.ArrayTable {
		it.start, it.end = it.start-1, it.end+1
	}
	d.items = append(d.items, it)
	return it.path
}

func (d *tomlDocument) addPair(base []string, n *unstable.Node, inline bool) {
	it := newItem(base, n)
	it.span, it.inline, it.braces = spanOf(n), inline, n.Value().Kind == unstable.InlineTable
	it.value = span{d.afterKeys(it, "="), it.end}
	at := len(d.items)
	d.items = append(d.items, it)
	for children := n.Value().Children(); children.Next(); {
		if it.braces {
			d.addPair(it.path, children.Node(), true)
		} else {
			d.items[at].elements = append(d.items[at].elements, spanOf(children.Node()))
		}
	}
}

// last returns the last item that passes the test.
func (d *tomlDocument) last(test func(item) bool) (item, bool) {
	for _, it := range slices.Backward(d.items) {
		if test(it) {
			return it, true
		}
	}
	return item{}, false
}

func (d *tomlDocument) at(path []string) (item, bool) {
	return d.last(func(it item) bool { return slices.Equal(it.path, path) })
}

func (d *tomlDocument) replace(s span, with string) { d.read(s.replace(d.text, with)) }

func (d *tomlDocument) Names(path []string) (names []string) {
	for _, it := range d.items {
		if len(it.path) > len(path) && within(it.path, path) && !slices.Contains(names, it.path[len(path)]) {
			names = append(names, it.path[len(path)])
		}
	}
	return names
}

func (d *tomlDocument) Set(path []string, value any) {
	if it, ok := d.at(path); ok {
		d.setValue(it, value)
		return
	}
	table, _ := split(path)
	sibling, hasSibling := d.last(func(it item) bool {
		return !it.isHeader() && within(it.path, table) && len(it.path) > len(table) && within(table, it.base())
	})
	header, hasHeader := d.last(func(it item) bool { return it.isHeader() && slices.Equal(it.path, table) })
	outer, hasBraces := d.last(func(it item) bool { return it.braces && within(table, it.path) })
	switch {
	case hasSibling:
		d.addAfter(sibling, pair(path[len(sibling.base()):], value))
	case hasHeader:
		d.addAfter(header, pair(path[len(table):], value))
	case hasBraces:
		d.addInBraces(outer, pair(path[len(outer.path):], value))
	default:
		d.addSection(table, pair(path[len(table):], value))
	}
}

func (d *tomlDocument) SetAfter(path []string, name string, value any) {
	table, _ := split(path)
	if it, ok := d.at(append(table, name)); ok {
		d.setValue(it, value)
	} else if before, ok := d.at(path); ok {
		d.addAfter(before, pair(append(table, name)[len(before.base()):], value))
	}
}

func (d *tomlDocument) setValue(it item, value any) {
	// Equal text in single quotes keeps them.
	if text, ok := value.(string); !ok || it.value.of(d.text) != "'"+text+"'" {
		d.replace(it.value, format(value))
	}
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func dotted(keys ...string) string {
	spelt := slices.Clone(keys)
	for i, key := range keys {
		if !bareKey.MatchString(key) {
			spelt[i] = format(key)
		}
	}
	return strings.Join(spelt, ".")
}

func pair(keys []string, value any) string { return dotted(keys...) + " = " + format(value) }

// line returns the lines that s stands on, without the last line break.
func (d *tomlDocument) line(s span) span {
	rest := d.text[s.end:] + "\n"
	return span{strings.LastIndexByte(d.text[:s.start], '\n') + 1, s.end + strings.IndexAny(rest, "\r\n")}
}

func (d *tomlDocument) addAfter(it item, text string) {
	if it.inline {
		d.replace(span{it.end, it.end}, ", "+text)
		return
	}
	line := d.line(it.span)
	d.replace(span{line.end, line.end}, newline(d.text)+d.text[line.start:it.start]+text)
}

func (d *tomlDocument) addInBraces(outer item, text string) {
	if member, ok := d.last(func(it item) bool { return it.inline && slices.Equal(it.base(), outer.path) }); ok {
		d.addAfter(member, text)
	} else {
		d.replace(span{outer.value.start + 1, outer.value.start + 1}, text)
	}
}

// addSection starts a table after the last section that has anything of the table above it.
func (d *tomlDocument) addSection(table []string, text string) {
	above, _ := split(table)
	end, related := len(d.text), false
	for _, it := range d.items {
		if related = within(it.path, above) || related && !it.isHeader(); related && !it.inline {
			end = d.line(it.span).end
		}
	}
	eol := newline(d.text)
	d.replace(span{end, end}, eol+eol+"["+dotted(table...)+"]"+eol+text)
}

var tomlComment = regexp.MustCompile(`#[^\r\n]*`)

func (d *tomlDocument) Splice(path []string, n int, words []string) {
	if it, ok := d.at(path); ok {
		d.read(list{it.value, it.elements, tomlComment}.splice(d.text, n, words))
	}
}

func (d *tomlDocument) Rename(path []string, name string) {
	text := d.text
	for _, it := range slices.Backward(d.items) {
		if i := len(path) - 1 - len(it.base()); i >= 0 && within(it.path, path) {
			text = it.keys[i].replace(text, dotted(name))
		}
	}
	d.read(text)
}

func (d *tomlDocument) Delete(path []string) {
	for d.err == nil {
		it, ok := d.last(func(it item) bool {
			nested := it.inline && within(it.base(), path) // it goes with the braces around it
			return within(it.path, path) && !nested
		})
		if !ok {
			return
		}
		// Braces cannot hold a comment of their own, so those within the value go above the statement.
		statement, _ := d.last(func(outer item) bool { return !outer.inline && outer.start <= it.start })
		above, comments := d.line(statement.span).start, d.commentsIn(it)
		if comments != "" {
			d.replace(span{above, above}, comments)
			it, _ = d.at(it.path)
		}
		d.replace(d.extent(it), "")
	}
}

// tomlToken matches a comment, or a string, in which # starts none.
var tomlToken = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*`)

// commentsIn returns the comments within an item's value, on lines of their own.
func (d *tomlDocument) commentsIn(it item) (comments string) {
	for _, token := range tomlToken.FindAllString(it.value.of(d.text), -1) {
		if token[0] == '#' {
			comments += token + newline(d.text)
		}
	}
	return comments
}

var (
	commaBefore = regexp.MustCompile(`,[ \t]*$`)
	commaAfter  = regexp.MustCompile(`^\s*,[ \t]*`)
)

// extent returns an item with what separates it from its neighbours.
func (d *tomlDocument) extent(it item) span {
	line := d.line(it.span)
	if it.inline {
		if comma := commaBefore.FindString(d.text[line.start:it.start]); comma != "" {
			return span{it.start - len(comma), it.end}
		}
		return span{it.start, it.end + len(commaAfter.FindString(d.text[it.end:]))}
	}
	if rest := strings.TrimLeft(d.text[it.end:line.end], " \t"); rest != "" {
		return span{it.start, line.end - len(rest)} // a comment takes over the line
	}
	eol := newline(d.text)
	before := strings.TrimSuffix(d.text[:line.start], eol)
	if it.isHeader() {
		before = strings.TrimSuffix(before, eol)
	}
	return span{len(before), line.end}
}

func (d *tomlDocument) Bytes() []byte { return []byte(d.bom + d.text) }
